"""Notes all that a value holds, so that a change to it can be noticed and undone."""

import pickle
import random
from array import array
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum
from functools import cache, cached_property, partial, partialmethod
from operator import is_
from types import (
    BuiltinMethodType,
    FunctionType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any

import numpy as np

from arena.hosts.bot_state.own_code import OwnCode, is_arenas

_SCALARS = {type(None), bool, int, float, complex, str, bytes, range}
_CONTAINERS = {list, dict, set, tuple}
_CONSTANTS = (np.generic, np.ufunc, Enum, type(cache(len)))
"""What `functools.cache` keeps can't change an answer, so all sittings may share it."""
_CODE = (FunctionType, type, ModuleType)
_GENERATORS = (random.Random, np.random.RandomState, np.random.Generator)
_GLOBAL_GENERATORS = random.seed.__self__, np.random.rand.__self__  # type: ignore[attr-defined]
_GLOBAL_GENERATOR_IDS = set(map(id, _GLOBAL_GENERATORS))
_CODE_AND_CACHES = (*_CODE, type(cache(len)))
_WRAPPERS: dict[Any, tuple[str, ...]] = {
    MethodType: ("__self__", "__func__"),
    BuiltinMethodType: ("__self__",),
    staticmethod | classmethod: ("__func__",),
    property: ("fget", "fset"),
    cached_property: ("func",),
    partial | partialmethod: ("func", "args", "keywords"),
}
_ITEMS_A_CONTAINER, _NUMBERS_AN_ITEM = 20, 8
"""These take about as long to compare."""


class Snapshot:
    """It looks into containers, arrays, random generators and the objects of the bot's own classes."""

    def __init__(self, value: Any, own: OwnCode) -> None:
        self.parts: dict[int, Any] = {}
        """All that it has met, by identity."""
        self.code: list[Any] = []
        """Functions, classes and modules."""
        self.foreign: list[Any] = []
        """Libraries' objects, such as a trained model or a connection, which it doesn't look into."""
        self.constants: list[Any] = []
        """What can't change, such as a view or a read-only array."""
        self.generators: list[Any] = []
        self.iterators: list[Any] = []
        """Python's own, such as `itertools.cycle`. Using one changes it, and that can't be undone."""
        self.size = 0
        """In items."""
        self._own = own
        self._saved: list[tuple[Any, Any]] = []
        pending = [value]
        while pending:
            part = pending.pop()
            if type(part) not in _SCALARS and id(part) not in self.parts:
                self.parts[id(part)] = part
                pending += self._take_in(part)

    @property
    def cost(self) -> int:
        """Of `has_changed`, in items."""
        return self.size + _ITEMS_A_CONTAINER * len(self._saved)

    @property
    def can_change(self) -> bool:
        return bool(self._saved or self.iterators)

    def has_changed(self) -> bool:
        return not all(_is_same(_contents(part), saved) for part, saved in self._saved)

    def additions(self, most: int) -> list[Any]:
        """What was put under new keys, or in place of None, in dictionaries and lists of up to `most` items.

        There are none if anything else has changed.
        """
        added = []
        for part, saved in self._saved:
            if _is_same(_contents(part), saved):
                continue
            if isinstance(part, dict):
                before, now = dict(zip(saved, saved[len(saved) // 2 :], strict=False)), part
            elif isinstance(part, list) and len(part) == len(saved):
                before, now = dict(enumerate(saved)), dict(enumerate(part))
            else:
                return []
            if len(now) > most or any(
                old is not None and now.get(key) is not old for key, old in before.items()
            ):
                return []
            added += [value for key, value in now.items() if key not in before or before[key] is not value]
        return added

    def restore(self) -> None:
        for part, saved in self._saved:
            if not _is_same(_contents(part), saved):
                _put_back(part, saved)

    def _take_in(self, part: Any) -> Iterable[Any]:
        """Returns what it holds."""
        if type(part) in _CONTAINERS:  # first, since a table may have a million
            held = part if type(part) is tuple else self._save(part)
            self.size += len(held)
            return held
        if isinstance(part, _CODE):
            self.code.append(part)
        if _is_constant(part):
            self.constants.append(part)
            return ()
        for wrapper, names in _WRAPPERS.items():
            if isinstance(part, wrapper):
                return [getattr(part, name) for name in names]
        if isinstance(part, _GENERATORS) and not isinstance(part, random.SystemRandom):
            self.generators.append(part)
            self._save(part)
            return ()
        if isinstance(part, Iterator) and type(part).__module__ in ("builtins", "itertools"):
            self.iterators.append(part)
            return ()
        if isinstance(part, np.ndarray | array | bytearray):
            self._save(part)
            self.size += 1 + np.size(part) // _NUMBERS_AN_ITEM
            return ()
        return self._held_by(part)

    def _held_by(self, part: Any) -> list[Any]:
        kind, held = type(part), list[Any]()
        if isinstance(part, list | dict | set | deque):
            held += self._save(part)
        elif isinstance(part, tuple | frozenset):
            held += part
        elif not (self._own.has_class(kind) or kind is SimpleNamespace):
            self.foreign.append(part)
            return [kind] if self._own.has_module(kind.__module__) else []
        self.size += len(held)
        if self._own.has_class(kind) or kind is SimpleNamespace:
            held += [kind, getattr(part, "__dict__", None), *self._save(_Slots(part))]
        return held

    def _save(self, part: Any) -> Any:
        saved = _contents(part)
        self._saved.append((part, saved))
        return saved


class _Slots:
    """The `__slots__` of an object."""

    def __init__(self, owner: Any) -> None:
        bases = [base for base in type(owner).__mro__ if "__slots__" in vars(base)]
        members = (member for base in bases for member in vars(base).values())
        self._owner = owner
        self._slots = [member for member in members if isinstance(member, MemberDescriptorType)]

    def __iter__(self) -> Iterator[Any]:
        return (getattr(self._owner, slot.__name__, None) for slot in self._slots)

    def fill(self, values: list[Any]) -> None:
        for slot, value in zip(self._slots, values, strict=True):
            with suppress(AttributeError):
                slot.__set__(self._owner, value)


def is_shared_by_all(part: Any) -> bool:
    """Code, or a global generator, which is seeded for play."""
    return isinstance(part, _CODE_AND_CACHES) or id(part) in _GLOBAL_GENERATOR_IDS


def _is_constant(part: Any) -> bool:
    if isinstance(part, np.ndarray):
        return isinstance(part, np.memmap) or not part.flags.writeable
    if isinstance(part, _CODE + _CONSTANTS) or type(part) is object:
        return True
    return is_arenas(type(part)) or is_shared_by_all(part)


def _contents(part: Any) -> Any:
    """A list of objects, or else bytes."""
    if isinstance(part, dict):
        return [*part, *part.values()]
    if isinstance(part, np.ndarray):
        return list(part.flat) if part.dtype == object else part.tobytes()
    if isinstance(part, array | bytearray):
        return bytes(part)
    if isinstance(part, _GENERATORS):
        return pickle.dumps(part)
    return list(part)


def _is_same(contents: Any, saved: Any) -> bool:
    if isinstance(saved, bytes):
        return bool(contents == saved)
    return len(contents) == len(saved) and all(map(is_, contents, saved))


def _put_back(part: Any, saved: Any) -> None:
    if isinstance(part, _Slots):
        part.fill(saved)
    elif isinstance(part, random.Random):
        part.setstate(pickle.loads(saved).getstate())
    elif isinstance(part, np.random.RandomState):
        part.set_state(pickle.loads(saved).get_state(legacy=False))
    elif isinstance(part, np.random.Generator):
        part.bit_generator.state = pickle.loads(saved).bit_generator.state
    elif isinstance(part, np.ndarray) and part.dtype == object:
        for place, item in enumerate(saved):
            part.flat[place] = item
    elif isinstance(part, np.ndarray):
        part[...] = np.frombuffer(saved, part.dtype).reshape(part.shape)
    elif isinstance(part, array):
        part[:] = array(part.typecode, saved)
    elif isinstance(part, dict):
        part.clear()
        for key, value in zip(saved, saved[len(saved) // 2 :], strict=False):
            part[key] = value
    else:
        part.clear()
        (part.update if isinstance(part, set) else part.extend)(saved)


def reseeded(generator: Any, seed: int) -> Any:
    """Another of the same kind."""
    if isinstance(generator, np.random.Generator):
        return np.random.Generator(type(generator.bit_generator)(seed))
    return (
        random.Random(seed) if isinstance(generator, random.Random) else np.random.RandomState(seed % 2**32)
    )
