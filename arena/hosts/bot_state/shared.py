"""Notices a bot that changes a variable outside `self`, and then gives each instance its own copy of that.

An instance with its own copy plays as it would alone in a new process. So does one whose variables never
change. It makes no difference to a job's result, then, whether they were found in that job or in another.
"""

import copy
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import BuiltinMethodType, ModuleType
from typing import Any

import numpy as np

from arena.cards.streams import derive
from arena.errors import ArenaError
from arena.hosts.bot_state.own_code import OwnCode
from arena.hosts.bot_state.pickles import LibraryObjects, Pickled, holders_of
from arena.hosts.bot_state.snapshots import Snapshot, reseeded
from arena.hosts.bot_state.variables import Variable, variables_of
from arena.players.bot import Bot

SMALL, _LARGE = 500, 20_000
"""In items. The small are compared during a job, and the large not even after every one."""
_LARGE_BYTES = 8 * _LARGE
_LEAST_LOADED = 50
_MOST_TABLES, _LEAST_IN_A_TABLE = 32, 100
"""A few large entries are tables that are loaded one at a time. Others may be notes on cards."""
_PLAY_PER_COMPARISON = 50
"""So comparing large variables takes a fiftieth of the time."""


class SharedState:
    """The variables that the instances of one class share."""

    def __init__(self, bot: type[Bot]) -> None:
        self._bot, self._own = bot, OwnCode(bot)
        self.watched = variables_of(bot, self._own)
        self._numbers = {variable: number for number, variable in enumerate(self.watched)}
        self._recalled: set[int] = set()
        """The variables of which an instance has brought a copy from before a resume."""
        self.copied: dict[int, Variable] = {}
        """Those of which each instance has its own, by their numbers."""
        self.is_heavy = False
        """Whether the copies are too large for many instances to be alive at once."""
        self._loads: list[dict[Variable, Variable]] = []
        """Variables that were filled together, each with itself as it was before."""
        self._first_values: list[Any] = []
        self._generators: list[Any] = []
        self._uncopied: dict[int, Any] = {}
        self._objects = LibraryObjects(self.watched)
        self._trained: dict[int, Any] = {}
        """Libraries' objects that play would change, as they were before it."""
        self._large_are_due = 0.0
        self._has_ended_a_job = False
        if with_iterators := [each for each in self.watched if each.snapshot.iterators]:
            self.keep_apart(with_iterators)

    @property
    def names(self) -> list[str]:
        return sorted({each.label for each in self.copied.values()})

    @property
    def unseen(self) -> list[str]:
        """The variables in which a change wouldn't be noticed."""
        return sorted(self._objects.unseen)

    def changed(self, thorough: bool, may_be_loading: bool = True) -> list[Variable]:
        """Those that play has changed. A model or a table that was loaded on first use isn't among them."""
        if not (may_be_loading or self._has_ended_a_job):
            self._has_ended_a_job = True
            self.compare_all_next()
        started = time.perf_counter()
        with_large = thorough and started >= self._large_are_due
        most = math.inf if with_large else _LARGE if thorough else SMALL
        changed = [
            each for each in self.watched if each.has_changed(most) or self._numbers[each] in self._recalled
        ]
        trained = self._holders_of(self._objects.changed()) if with_large else []
        if with_large:
            self._large_are_due = started + _PLAY_PER_COMPARISON * (time.perf_counter() - started)
        if may_be_loading and any(map(self._is_loaded, changed)):
            changed = self._accept_load(changed)
        elif loaded := list(filter(self._has_gained_tables, changed)):
            self._accept_load(loaded)
            changed = [each for each in changed if each not in loaded]
        return changed + [each for each in trained if each not in changed]

    def compare_all_next(self) -> None:
        self._large_are_due = 0.0

    def keep_apart(self, changed: list[Variable]) -> None:
        """Puts them back as they were. Instances that are made from here on have copies."""
        trained = self._objects.changed()
        self._objects.forget(trained)
        changed += [each for each in self._holders_of(trained) if each not in changed]
        changed += [each for each in self.watched if each not in changed and self._overlaps(each, changed)]
        for load in self._loads:
            # What was taken for loading was the start of play's changes, or else set these up for them.
            again = [each for each in changed if each in load]
            whole = any(load[each].was_empty for each in again)
            for variable in list(load) if whole else again:
                self.is_heavy |= bool(variable.snapshot.foreign) or variable.snapshot.size > _LARGE
                before = load.pop(variable)
                variable.value, variable.snapshot = before.value, before.snapshot
                changed += [] if variable in changed else [variable]
        self.copied |= {self._numbers[each]: each for each in changed}
        self.watched = [each for each in self.watched if each not in changed]
        for variable in self.copied.values():
            variable.restore()
        try:
            self._replace_trained(trained)
            self._prepare_copies()
        except Exception as error:  # each kind of object refuses in its own way
            raise ArenaError(
                f"{self._bot.__name__} changes {', '.join(self.names)}, which all its sittings share, and "
                f"that can't be copied for each ({error}). Keep it in self."
            ) from error
        self.compare_all_next()

    @contextmanager
    def own_copies(self, bot: Bot) -> Iterator[None]:
        """The variables hold this instance's values meanwhile."""
        values: dict[int, Any] = vars(bot).setdefault("_own_copies", {})
        if values.keys() != self.copied.keys():
            self._recalled |= values.keys()
            for number, value in zip(self.copied, self._new_copies(bot._stream), strict=True):
                values.setdefault(number, value)
        for number, variable in self.copied.items():
            variable.set(values[number])
        try:
            yield
        finally:
            for number, variable in self.copied.items():
                values[number] = variable.get()
                variable.set(variable.value)

    def _holders_of(self, groups: list[Pickled]) -> list[Variable]:
        return holders_of(groups, [*self.watched, *self.copied.values()])

    def _has_gained_tables(self, variable: Variable) -> bool:
        """Whether that is all that has happened to it."""
        if variable.get() is not variable.value:
            return False
        added = variable.snapshot.additions(_MOST_TABLES)
        return bool(added) and all(map(self._is_a_table, added))

    def _is_a_table(self, value: Any) -> bool:
        held = Snapshot(value, self._own)
        numbers = sum(each.size for each in held.parts.values() if isinstance(each, np.ndarray))
        return not held.iterators and (bool(held.foreign) or held.size + numbers >= _LEAST_IN_A_TABLE)

    def _is_loaded(self, variable: Variable) -> bool:
        """Whether it has gone from nothing to something large, or has only gained tables or models."""
        if self._has_gained_tables(variable):
            return True
        now = Snapshot(variable.get(), self._own)
        has_table = any(isinstance(each, np.ndarray) for each in now.constants)
        is_large = bool(now.foreign) or has_table or now.size >= _LEAST_LOADED
        return is_large and not now.iterators and variable.was_empty and not self._was_loaded(variable)

    def _was_loaded(self, variable: Variable) -> bool:
        return any(variable in load for load in self._loads)

    def _accept_load(self, changed: list[Variable]) -> list[Variable]:
        """What changed along with it, such as a flag, is taken as part of it, until it changes again."""
        again = [each for each in changed if self._was_loaded(each) and not self._is_loaded(each)]
        self._loads.append({each: copy.copy(each) for each in changed if not self._was_loaded(each)})
        for variable in changed:
            if variable not in again:
                variable.note()
                self._objects.watch([variable])
        self.compare_all_next()
        return again

    @staticmethod
    def _overlaps(variable: Variable, changed: list[Variable]) -> bool:
        """Whether it holds a part of them that has changed, and was too large to be compared."""
        parts = variable.snapshot.parts.keys()
        return any(parts & each.snapshot.parts.keys() for each in changed) and variable.has_changed()

    def _replace_trained(self, groups: list[Pickled]) -> None:
        """A library's object can't be put back in place, so the variables are given one as it was."""
        variables = list(self.copied.values())
        if not holders_of(groups, variables):
            return
        untrained = {key: each for group in groups for key, each in group.as_they_were().items()}
        self._trained |= {id(each): each for each in untrained.values()}
        self.is_heavy |= sum(len(group.content or b"") for group in groups) > _LARGE_BYTES
        values = [each.value for each in variables]
        kept = self._left_shared(Snapshot(values, self._own)) | self._trained
        for variable, value in zip(variables, _copies(values, kept | untrained), strict=True):
            variable.set(value)
            variable.note()

    def _left_shared(self, held: Snapshot) -> dict[int, Any]:
        """What the other variables hold stays shared, so a constant keeps its identity."""
        shared = {
            id(each): each for each in (*held.foreign, *held.constants) if id(each) not in self._trained
        }
        for variable in self.watched:
            shared |= {key: held.parts[key] for key in variable.snapshot.parts.keys() & held.parts.keys()}
        return shared

    def _prepare_copies(self) -> None:
        values = [each.value for each in self.copied.values()]
        held = Snapshot(values, self._own)
        self._uncopied = self._left_shared(held)
        self._first_values = _copies(values, dict(self._uncopied))
        generators = Snapshot(self._first_values, self._own).generators
        self._generators = [each for each in generators if id(each) not in self._uncopied]
        self.is_heavy |= held.cost > _LARGE

    def _new_copies(self, stream: int) -> list[Any]:
        """A copied generator would give every sitting the same numbers, so each gets a seed of its own."""
        generators = {
            id(each): reseeded(each, derive(stream, "generator", number))
            for number, each in enumerate(self._generators)
        }
        return _copies(self._first_values, self._uncopied | generators)


def _copies(values: list[Any], memo: dict[int, Any]) -> list[Any]:
    """`deepcopy` leaves a built-in method, as in `note = seen.append`, bound to the original."""
    return [
        getattr(copy.deepcopy(value.__self__, memo), value.__name__)
        if isinstance(value, BuiltinMethodType) and not isinstance(value.__self__, ModuleType | None)
        else copy.deepcopy(value, memo)
        for value in values
    ]
