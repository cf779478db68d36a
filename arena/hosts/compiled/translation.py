"""Copies a bot's functions into a form that numba can compile, and notes all that they depend on."""

import dis
import inspect
import random
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numba
import numpy as np

from arena.compiling.cache import source_digest
from arena.compiling.record_view_types import BOT_CODE
from arena.errors import ArenaError
from arena.players.bot import is_compiled

_GENERATORS = (random.Random, np.random.RandomState, np.random.Generator)


class Translation:
    """numba freezes the globals that a function reads, so their values belong in its cache's key."""

    def __init__(self) -> None:
        self.dependencies: list[object] = []
        self.names: set[str] = set()
        """Every global or attribute that the functions mention."""
        self.copies: dict[Any, Any] = {}
        self._helpers: dict[Any, Any] = {}

    def function(self, original: Any) -> Any:
        if original in self.copies:
            return self.copies[original]
        code = original.__code__
        cells = {name: types.CellType() for name in code.co_freevars}
        space = {"__name__": original.__module__, "__builtins__": vars(__import__("builtins"))}
        copy = types.FunctionType(
            code, space, original.__name__, original.__defaults__, tuple(cells.values())
        )
        copy.__kwdefaults__, copy.__qualname__ = original.__kwdefaults__, original.__qualname__
        self.copies[original] = copy
        self.dependencies.append((original.__module__, original.__qualname__, original.__defaults__))

        closed = dict(zip(code.co_freevars, original.__closure__ or (), strict=True))
        for inner in code_objects(code):
            constants = [each for each in inner.co_consts if not isinstance(each, types.CodeType)]
            self.dependencies.append((inner.co_code, inner.co_names, inner.co_varnames, constants))
            self.names.update(inner.co_names)
            for line, name, attributes in _outside_names(inner):
                place = f"{code.co_filename}, line {line}"
                if name in closed:
                    cells[name].cell_contents = self._reached(
                        closed[name].cell_contents, attributes, original, place
                    )
                elif name in original.__globals__:
                    value = space.get(name, original.__globals__[name])
                    space[name] = self._reached(value, attributes, original, place)
        return copy

    def constant(self, value: Any) -> Any:
        if type(value) in (list, tuple):
            self.dependencies.append(len(value))
            return tuple(map(self.constant, value))
        if isinstance(value, np.ndarray):
            self.dependencies.append((value.dtype, value.shape, value.tobytes()))
        elif callable(value) or inspect.ismodule(value):
            self.dependencies.append((getattr(value, "__module__", None), getattr(value, "__name__", None)))
            function = getattr(value, "py_func", value)
            if inspect.isfunction(function) and function.__module__.startswith("arena."):
                self.dependencies.append(source_digest(Path(inspect.getfile(function))))
        else:
            self.dependencies.append(repr(value))
        return value

    def _reached(self, value: Any, attributes: list[str], user: Any, place: str) -> Any:
        """Translates a global, following `module.attribute` to what is really used."""
        if (
            value is random
            or value is np.random
            or isinstance(getattr(value, "__self__", value), _GENERATORS)
        ):
            raise ArenaError(
                f"{place}: a compiled bot can't use the global `random`, which wouldn't follow the run's "
                "seed there. Use self.random()."
            )
        if inspect.ismodule(value) and attributes and hasattr(value, attributes[0]):
            member = getattr(value, attributes[0])
            translated = self._reached(member, attributes[1:], user, place)
            if translated is member:
                return value
            proxy = types.ModuleType(value.__name__)
            vars(proxy).update(vars(value), **{attributes[0]: translated})
            return proxy
        if any(value is helper for helper in self._helpers.values()):
            return value
        function = getattr(value, "py_func", value)
        if inspect.isfunction(function) and not function.__module__.startswith("arena."):
            beside_user = function.__globals__ is user.__globals__
            if beside_user or is_compiled(function) or function is not value:
                if function not in self._helpers:
                    self._helpers[function] = numba.njit(**BOT_CODE)(self.function(function))
                return self._helpers[function]
        return self.constant(value)


def code_objects(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from code_objects(constant)


def _outside_names(code: types.CodeType) -> list[tuple[int | None, str, list[str]]]:
    """The line and name of each global or enclosed variable read, and the attributes taken from it."""
    found: list[tuple[int | None, str, list[str]]] = []
    chain: list[str] = []
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_GLOBAL" or (step.opname == "LOAD_DEREF" and step.argval in code.co_freevars):
            chain = []
            found.append((step.positions.lineno if step.positions else None, step.argval, chain))
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            chain.append(step.argval)
        elif step.opname != "EXTENDED_ARG":
            chain = []
    return found
