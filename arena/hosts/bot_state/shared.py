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
from arena.hosts.bot_state.snapshots import Snapshot, reseeded
from arena.hosts.bot_state.variables import Variable, variables_of
from arena.players.bot import Bot

SMALL, _LARGE = 500, 20_000
"""In items. The small are compared during a job, and the large not even after every one."""
_LEAST_LOADED = 50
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
        self._large_are_due = 0.0
        if with_iterators := [each for each in self.watched if each.snapshot.iterators]:
            self.keep_apart(with_iterators)

    @property
    def names(self) -> list[str]:
        return sorted({each.label for each in self.copied.values()})

    def changed(self, thorough: bool, may_be_loading: bool = True) -> list[Variable]:
        """Those that play has changed. A model or a table that was loaded on first use isn't among them."""
        started = time.perf_counter()
        with_large = thorough and started >= self._large_are_due
        most = math.inf if with_large else _LARGE if thorough else SMALL
        changed = [
            each for each in self.watched if each.has_changed(most) or self._numbers[each] in self._recalled
        ]
        if with_large:
            self._large_are_due = started + _PLAY_PER_COMPARISON * (time.perf_counter() - started)
        if may_be_loading and any(map(self._is_loaded, changed)):
            return self._accept_load(changed)
        return changed

    def compare_all_next(self) -> None:
        self._large_are_due = 0.0

    def keep_apart(self, changed: list[Variable]) -> None:
        """Puts them back as they were. Instances that are made from here on have copies."""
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
        self._prepare_copies()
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

    def _is_loaded(self, variable: Variable) -> bool:
        """Whether it has gone from nothing to something large, or has only gained libraries' objects."""
        value, before = variable.get(), variable.snapshot
        now = Snapshot(value, self._own)
        if (
            isinstance(value, dict)
            and len(before.foreign) < len(now.foreign) == len(value) > before.size // 2
        ):
            return True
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
        self.compare_all_next()
        return again

    @staticmethod
    def _overlaps(variable: Variable, changed: list[Variable]) -> bool:
        """Whether it holds a part of them that has changed, and was too large to be compared."""
        parts = variable.snapshot.parts.keys()
        return any(parts & each.snapshot.parts.keys() for each in changed) and variable.has_changed()

    def _prepare_copies(self) -> None:
        """What the other variables hold stays shared, so a constant keeps its identity."""
        values = [each.value for each in self.copied.values()]
        held = Snapshot(values, self._own)
        self._uncopied = {id(each): each for each in (*held.foreign, *held.constants)}
        for variable in self.watched:
            self._uncopied |= {
                key: held.parts[key] for key in variable.snapshot.parts.keys() & held.parts.keys()
            }
        try:
            self._first_values = _copies(values, dict(self._uncopied))
        except Exception as error:  # each kind of object refuses in its own way
            raise ArenaError(
                f"{self._bot.__name__} changes {', '.join(self.names)}, which all its sittings share, and "
                f"that can't be copied for each ({error}). Keep it in self."
            ) from error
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
