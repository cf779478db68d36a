"""Copies a bot's functions into a form that numba can compile, and notes all that they depend on."""

import enum
import hashlib
import inspect
import random
import types
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numba
import numpy as np

from arena.compiling.cache import source_digest
from arena.errors import ArenaError
from arena.hosts.bytecode import uses_in
from arena.hosts.compiled.pipeline import AS_PYTHON
from arena.players.bot import Bot, is_compiled
from arena.user_files import file_of

_GENERATORS = (random.Random, np.random.RandomState, np.random.Generator)


class Translation:
    """numba freezes the globals that a function reads, so their values belong in its cache's key."""

    def __init__(self) -> None:
        self.dependencies: list[object] = []
        self.names: set[str] = set()
        """Every global or attribute that the functions mention."""
        self.variables: dict[str, Mapping[str, Any]] = {}
        """The globals that they read, each with the namespace that holds it."""
        self.attributes: set[str] = set()
        """What they read from `self`, other than a Memory."""
        self.copies: dict[Any, Any] = {}
        self._helpers: dict[Any, Any] = {}
        self._classes: dict[type[Bot], types.ModuleType] = {}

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
        defaults = fingerprint((original.__defaults__, original.__kwdefaults__))
        self.dependencies.append((original.__module__, original.__qualname__, defaults))

        closed = dict(zip(code.co_freevars, original.__closure__ or (), strict=True))
        for inner in code_objects(code):
            constants = [each for each in inner.co_consts if not isinstance(each, types.CodeType)]
            self.dependencies.append((inner.co_code, inner.co_names, inner.co_varnames, constants))
            self.dependencies.append((list(inner.co_lines()), inner.co_exceptiontable))
            self.names.update(inner.co_names)
            for use in (each for each in uses_in(inner) if not each.assigns):
                name, place = use.name, f"{code.co_filename}, line {use.line}"
                if use.is_attribute and use.owner in code.co_varnames[:1]:
                    self.attributes.add(name)
                elif use.is_enclosed and name in closed:
                    value = closed[name].cell_contents
                    self.variables[name] = {name: value}
                    cells[name].cell_contents = self._reached(value, use.attributes, original, place)
                elif use.is_global and name in original.__globals__:
                    self.variables[name] = original.__globals__
                    value = original.__globals__[name]
                    value = value if inspect.isclass(value) else space.get(name, value)
                    space[name] = self._reached(value, use.attributes, original, place)
        return copy

    def constant(self, value: Any) -> Any:
        self.dependencies.append(fingerprint(value))
        return self._frozen(value)

    def _frozen(self, value: Any) -> Any:
        """Lists become tuples. The code of any function within is noted too."""
        if type(value) in (list, tuple):
            return tuple(map(self._frozen, value))
        if isinstance(value, tuple) and hasattr(value, "_make"):
            return value._make(map(self._frozen, value))
        function = inspect.unwrap(getattr(value, "py_func", value)) if callable(value) else None
        if inspect.isfunction(function):
            if function.__module__.startswith("arena."):
                self.dependencies.append(source_digest(Path(inspect.getfile(function))))
            elif hasattr(value, "py_func") or file_of(function):
                self.function(function)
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
            if attributes[0] in vars(value):
                self.variables.setdefault(attributes[0], vars(value))
            translated = self._reached(member, attributes[1:], user, place)
            if translated is member:
                return value
            proxy = types.ModuleType(value.__name__)
            vars(proxy).update(vars(value), **{attributes[0]: translated})
            return proxy
        if inspect.isclass(value) and issubclass(value, Bot) and attributes:
            return self._methods_of(value, attributes[0], place)
        if any(value is helper for helper in self._helpers.values()):
            return value
        function = getattr(value, "py_func", value)
        if inspect.isfunction(function) and not function.__module__.startswith("arena."):
            beside_user = function.__globals__ is user.__globals__
            if beside_user or is_compiled(function) or function is not value:
                return self._helper(function)
        return self.constant(value)

    def _helper(self, function: Any) -> Any:
        if function not in self._helpers:
            self._helpers[function] = numba.njit(**AS_PYTHON)(self.function(function))
        return self._helpers[function]

    def _methods_of(self, bot: type[Bot], name: str, place: str) -> Any:
        """For `Base.policy(self, view)`. numba can look a function up in a module, but not in a class."""
        methods = self._classes.setdefault(bot, types.ModuleType(bot.__name__))
        member = inspect.getattr_static(bot, name, None)
        if not inspect.isfunction(member):
            raise ArenaError(f"{place}: compiled code can't read {bot.__name__}.{name}. Write self.{name}.")
        self.dependencies.append((name, member.__module__, member.__qualname__))
        setattr(methods, name, self._helper(member))
        return methods


def fingerprint(value: Any) -> object:
    """Changes whenever the data does. A repr() wouldn't, since it leaves out the middle of a long array."""
    if isinstance(value, np.ndarray | np.generic):
        content = hashlib.blake2b(value.tobytes()).digest()
        return type(value).__name__, value.dtype.descr, value.shape, content
    if isinstance(value, list | tuple):
        return type(value).__name__, getattr(value, "_fields", None), [fingerprint(each) for each in value]
    if isinstance(value, Mapping):
        return [(fingerprint(key), fingerprint(each)) for key, each in value.items()]
    if isinstance(value, enum.EnumType):
        return value.__name__, fingerprint(value.__members__)
    if isinstance(value, enum.Enum):
        return repr(value), fingerprint(value.value)
    if inspect.ismodule(value):
        members = {name: each for name, each in vars(value).items() if not name.startswith("__")}
        return value.__name__, fingerprint({name: each for name, each in members.items() if _is_data(each)})
    if callable(value):
        described = ("__module__", "__name__", "_fields", "_field_defaults")
        return [fingerprint(getattr(value, name, None)) for name in described]
    return repr(value)


def _is_data(value: Any) -> bool:
    return isinstance(value, int | float | str | bytes | list | tuple | np.ndarray | np.generic)


def code_of(bot: type[Bot], methods: Iterable[str]) -> Iterator[types.CodeType]:
    """Of these methods, and of the other methods and the functions beside them that they name."""
    bases = [base for base in bot.__mro__ if base is not Bot]

    def methods_named(names: Iterable[str]) -> list[Any]:
        return [each for name in names for base in bases if inspect.isfunction(each := vars(base).get(name))]

    functions = methods_named(methods)
    for function in functions:
        for code in code_objects(function.__code__):
            yield code
            called = filter(inspect.isfunction, map(function.__globals__.get, code.co_names))
            beside = [each for each in called if each.__globals__ is function.__globals__]
            functions += [each for each in [*beside, *methods_named(code.co_names)] if each not in functions]


def code_objects(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from code_objects(constant)
