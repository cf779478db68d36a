"""Reads the fields that plain bots mention for a whole batch at once.

A field that a view reads from its bytes costs two calls of Python, and hold'em's quality a call into numba.
One that was read ahead is an ordinary attribute.
"""

import dis
import inspect
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import repeat
from types import CodeType
from typing import Any

import numpy as np

from arena.compiling.kernel import Array
from arena.games.ruleset import Ruleset
from arena.games.views import Decision
from arena.hosts.compiled.translation import code_objects
from arena.players.bot import Bot

_PLACES = ("_first", "_second", "_third", "_fourth")
_LEAST_BATCH = 8
"""In a smaller one, NumPy's calls would cost more than they save."""
_NOTHING = repeat(None)


class ReadAhead:
    """For one ruleset and some bots."""

    def __init__(self, ruleset: Ruleset, bots: Iterable[type[Bot]]) -> None:
        shown: Any = ruleset.game.view_type
        names = _fields_to_read(shown, frozenset(bots))
        self._lazy_type, self._type = _with_places(shown, ()), _with_places(shown, names)
        self._readers = [_batch_reader(shown, name) for name in names]
        self._unused = [_NOTHING] * (len(_PLACES) - len(names))
        self._columns: _Columns | None = None

    def read(self, views: Any, starts: Array) -> tuple[Any, list[Iterable[Any]]]:
        """The class for these views, and a value for each view in each of that class's four places."""
        if len(starts) < _LEAST_BATCH:
            return self._lazy_type, [_NOTHING] * len(_PLACES)
        if (columns := self._columns) is None or columns.views is not views:
            columns = self._columns = _Columns(self._type, views)
        columns.starts = starts
        return self._type, [*[read(columns).tolist() for read in self._readers], *self._unused]


class _Columns:
    """A batch of views, whose stored numbers are arrays."""

    def __init__(self, view_type: type[Decision], views: Any) -> None:
        self.views, self.starts = views, np.zeros(0, np.int64)
        self._view_type = view_type
        self._at_every_byte: dict[str, Array] = {}

    def __getitem__(self, name: str) -> Array:
        if name not in self._at_every_byte:
            slot = self._view_type._slots[name]
            count = len(self.views) - slot.offset - slot.layout.itemsize + 1
            self._at_every_byte[name] = np.ndarray(count, slot.layout, self.views, slot.offset, (1,))
        return self._at_every_byte[name][self.starts]


def load_batch_readers(view_type: type[Decision]) -> None:
    """For a process that will be unable to read their kernels from the cache."""
    no_views = _Columns(view_type, bytes(view_type._layout.itemsize))
    for name in view_type._attributes():
        if read := _batch_reader(view_type, name):
            read(no_views)


def _batch_reader(view_type: type[Decision], name: str) -> Any:
    """None if the field can't be read for a batch."""
    if slot := view_type._slots.get(name):
        return None if slot.layout.shape or slot.item else lambda columns: columns[name]
    return getattr(getattr(getattr(view_type, name, None), "fget", None), "for_batch", None)


@lru_cache(64)
def _fields_to_read(view_type: type[Decision], bots: frozenset[type[Bot]]) -> tuple[str, ...]:
    """Those that are worked out gain most. One that a bot assigns to is left as it is, read-only."""
    steps = [step for bot in bots for code in code_of(bot, ["act"]) for step in dis.get_instructions(code)]
    mentions = Counter(step.argval for step in steps if step.opname == "LOAD_ATTR")
    assigned = {step.argval for step in steps if step.opname in ("STORE_ATTR", "DELETE_ATTR")}
    names = [name for name in mentions.keys() - assigned if _batch_reader(view_type, name)]
    return tuple(
        sorted(names, key=lambda name: (name in view_type._slots, -mentions[name], name))[: len(_PLACES)]
    )


def code_of(bot: type[Bot], methods: Iterable[str]) -> Iterator[CodeType]:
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


@cache
def _with_places(view_type: type[Decision], names: tuple[str, ...]) -> Any:
    """A subclass that passes for the view's own class, in which these names stand for the places."""
    members = {
        "__slots__": _PLACES,
        "__module__": view_type.__module__,
        "__doc__": view_type.__doc__,
        "__reduce__": lambda view: (view._ruleset.view_over, (view._data,)),
        "_attributes": view_type._attributes,
    }
    subclass = type(view_type.__name__, (view_type,), members)
    for name, place in zip(names, _PLACES, strict=False):
        setattr(subclass, name, getattr(subclass, place))
    return subclass
