"""Finds the variables outside `self` that a bot's code can reach: in modules, classes and functions."""

import math
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from arena.hosts.bot_state.own_code import OwnCode
from arena.hosts.bot_state.snapshots import Snapshot
from arena.hosts.bytecode import uses_in
from arena.hosts.compiled.translation import code_objects
from arena.user_files import import_neighbour


class _Missing(Enum):
    """It keeps its identity when it is copied or pickled."""

    UNSET = 0


UNSET: Any = _Missing.UNSET


class Variable:
    """A name, with what it held when `note` was last called."""

    def __init__(self, holder: Any, name: str, label: str, own: OwnCode) -> None:
        """`holder` is a function's globals, a closure's cell, or anything that has attributes."""
        self.holder, self.name, self.label, self._own = holder, name, label, own
        self.note()

    def note(self) -> None:
        self.value = self.get()
        self.snapshot = Snapshot(self.value, self._own)

    @property
    def was_empty(self) -> bool:
        is_container = isinstance(self.value, list | dict | set)
        return self.value is None or self.value is UNSET or (is_container and not self.snapshot.size)

    def has_changed(self, most: float = math.inf) -> bool:
        """If comparing its contents would cost over `most`, only a new value counts."""
        return self.get() is not self.value or (self.snapshot.cost <= most and self.snapshot.has_changed())

    def restore(self) -> None:
        self.snapshot.restore()
        self.set(self.value)

    def get(self) -> Any:
        holder = self.holder
        if isinstance(holder, dict):
            return holder.get(self.name, UNSET)
        if isinstance(holder, CellType):
            with suppress(ValueError):
                return holder.cell_contents
            return UNSET
        if isinstance(holder, FunctionType):
            return getattr(holder, self.name, UNSET)
        return vars(holder).get(self.name, UNSET)

    def set(self, value: Any) -> None:
        holder = self.holder
        if value is self.get():
            return
        if isinstance(holder, dict) and value is UNSET:
            del holder[self.name]
        elif isinstance(holder, dict):
            holder[self.name] = value
        elif value is UNSET:
            delattr(holder, "cell_contents" if isinstance(holder, CellType) else self.name)
        else:
            setattr(holder, "cell_contents" if isinstance(holder, CellType) else self.name, value)


def variables_of(bot: type, own: OwnCode) -> list[Variable]:
    """Those that could carry something from one call to another."""
    search = _Search(own)
    search.follow(bot)
    return [each for each in search.variables.values() if search.can_carry(each)]


class _Search:
    """It follows the names that the code mentions, from the bot's class outwards."""

    def __init__(self, own: OwnCode) -> None:
        self.variables: dict[tuple[int, str], Variable] = {}
        self._own = own
        self._met: dict[int, Any] = {}
        self._pending: list[Any] = []
        self._holders: list[Any] = []
        """Classes, modules and functions, whose attributes may be variables."""
        self._mentioned: set[str] = set()
        self._assigned: set[str] = set()
        """Globals, and closures' variables."""
        self._replaced: set[str] = set()
        """The names that are given a new value otherwise than by `+=` and the like."""
        self._given_to_others: set[str] = set()
        """The attributes that are assigned to anything but `self`. A holder may not have them yet."""
        self._read: set[str] = set()
        """The names that are used for more than adding to what they hold."""
        self._called: set[str] = set()
        """Those that are added to by a method."""

    def follow(self, bot: type) -> None:
        # An adapter makes a class of Arena's, which holds the author's.
        self._pending = [*bot.__mro__, *Snapshot(list(vars(bot).values()), self._own).code]
        while self._pending:
            while self._pending:
                self._visit(self._pending.pop())
            for holder in self._holders:
                self._add_attributes(holder)

    def can_carry(self, variable: Variable) -> bool:
        """A constant can't, and neither can a log."""
        is_assigned = variable.name in self._assigned or variable.name in self._given_to_others
        if not (is_assigned or variable.snapshot.can_change or variable.snapshot.foreign):
            return False
        return not self._is_a_log(variable)

    def _is_a_log(self, variable: Variable) -> bool:
        """A list or a counter, say, that the bot adds to and never reads, under this name or another."""
        if variable.name in self._read or variable.name in self._replaced:
            return False
        if variable.name in self._called and not isinstance(variable.value, list | set | dict | deque):
            return False
        parts = variable.snapshot.parts.keys() - map(id, variable.snapshot.constants)
        read = (each for each in self.variables.values() if each.name in self._read)
        return all(parts.isdisjoint(each.snapshot.parts) for each in read)

    def _visit(self, code: Any) -> None:
        if id(code) in self._met:
            return
        self._met[id(code)] = code
        if isinstance(code, FunctionType):
            self._visit_function(code)
        elif isinstance(code, ModuleType):
            if self._own.has_module(code.__name__):
                self._holders.append(code)
        elif self._own.has_module(code.__module__):
            self._holders.append(code)
            self._pending += code.__mro__
            methods = [each for each in vars(code).values() if callable(each) or hasattr(each, "__get__")]
            self._pending += Snapshot(methods, self._own).code

    def _visit_function(self, function: FunctionType) -> None:
        # A decorator gives its wrapper the name of the module that it is used in.
        if not self._own.has_module(function.__globals__.get("__name__", "__main__")):
            self._pending += Snapshot(vars(function).get("__wrapped__"), self._own).code
            return
        self._holders.append(function)
        for name in ("__defaults__", "__kwdefaults__"):
            self._read.add(name)
            self._add(function, name, f"a default argument of {function.__name__}")
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
            self._add(cell, name, name)
        for code in code_objects(function.__code__):
            self._read_code(code, function.__globals__)

    def _read_code(self, code: CodeType, space: dict[str, Any]) -> None:
        words = {each for each in code.co_consts if isinstance(each, str) and each.isidentifier()}
        self._mentioned |= {*code.co_names, *words}
        self._read |= words
        if "setattr" in code.co_names:
            self._given_to_others |= words
        for use in uses_in(code):
            if use.is_global:
                self._add(space, use.name, use.name)
            if use.is_import:
                self._pending += self._modules_named(use.name, space)
            if use.assigns and use.is_attribute and use.owner != "self":
                self._given_to_others.add(use.name)
            if use.reads:
                self._read.add(use.name)
            if use.replaces:
                self._replaced.add(use.name)
            if use.calls_a_method:
                self._called.add(use.name)
            if use.assigns and not use.is_attribute:
                self._assigned.add(use.name)

    def _modules_named(self, name: str, space: dict[str, Any]) -> Iterator[ModuleType]:
        """By an import within a function, which may not have been called yet."""
        with suppress(Exception):  # it will be the bot's fault when it does call it
            if module := import_neighbour(space, name) or sys.modules.get(name):
                yield module

    def _add_attributes(self, holder: Any) -> None:
        title, names = holder.__name__.rpartition(".")[2], self._mentioned & vars(holder).keys()
        if not isinstance(holder, FunctionType) or holder.__name__ in self._mentioned:
            names |= self._given_to_others
        for name in sorted(names):
            if not name.startswith("__"):
                self._add(vars(holder) if isinstance(holder, ModuleType) else holder, name, f"{title}.{name}")

    def _add(self, holder: Any, name: str, label: str) -> None:
        if (id(holder), name) not in self.variables:
            variable = self.variables[id(holder), name] = Variable(holder, name, label, self._own)
            self._pending += variable.snapshot.code
