"""What is noted of each hand when a run is dealt again, and the terms in which a game's hands are split."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from arena.compiling.kernel import Array, Record, layout
from arena.games.actions import KIND_MASK, SAFE, kind_in_words
from arena.games.choices import ANY, ChoiceNames, Choices, kinds_in_words

DECISION, HAND_END, HOOK_FAULT = range(3)
UNKNOWN = -1

NOTE = layout(
    ("place", "i2"),  # of the sitting in its job
    ("seat", "i1"),
    ("kind", "i1"),
    ("hand", "i4"),
    ("code", "i8"),  # a decision's action as it was answered, or SAFE; at the end, the seat's gain
    ("dealt", "?"),
    ("adjusted", "?"),
    ("entered", "?"),  # these three are what the action added to the seat's public record
    ("raised", "?"),
    ("folded", "?"),
    # The game's tracker writes the rest.
    ("spot", "i1"),
    ("position", "i1"),
    ("holding", "i2"),
    ("strength", "f4"),
    ("marks", "i1", 4),
    ("numbers", "i8", 5),
)


class NotedHands:
    """A job's notes. `ends` has a row for each hand and seat, in order, and other arrays follow it."""

    def __init__(self, taken: Sequence[Array], seats: int) -> None:
        notes = np.concatenate([each.view(np.uint8) for each in taken]).view(NOTE)  # far quicker as bytes
        order = np.argsort(notes["place"], kind="stable")
        self.seats, kinds = seats, notes["kind"][order]
        self.ends, self.decisions, self._hook_faults = (
            notes.take(order[kinds == kind]) for kind in (HAND_END, DECISION, HOOK_FAULT)
        )
        firsts = self.ends[::seats]
        self._sitting_starts = np.searchsorted(firsts["place"], np.arange(notes["place"].max(initial=0) + 1))

    @cached_property
    def owners(self) -> Array:
        """For each decision, its row of `ends`."""
        return self._rows_of(self.decisions)

    @cached_property
    def faults(self) -> Array:
        rows = self._rows_of(self._hook_faults)
        in_hooks = np.bincount(rows[rows < len(self.ends)], minlength=len(self.ends))
        return self.count(self.decisions["code"] == SAFE) + in_hooks

    def count(self, chosen: Array) -> Array:
        """How many of these decisions each seat made in each hand."""
        return np.bincount(self.owners[chosen], minlength=len(self.ends))

    def frequency(self, name: str, done: Array, possible: Array) -> "Frequency":
        """Both say of each decision whether it was such."""
        return Frequency(name, self.count(done & possible), self.count(possible))

    def first(self, values: Array, chosen: Array | None = None, otherwise: Array | int = UNKNOWN) -> Array:
        """For each seat's hand, the value at its first decision among those chosen."""
        found = np.full(len(self.ends), otherwise, np.int64)
        decisions = np.arange(len(values)) if chosen is None else np.flatnonzero(chosen)
        rows, firsts = np.unique(self.owners[decisions], return_index=True)
        found[rows] = values[decisions[firsts]]
        return found

    def last(self, values: Array, otherwise: int) -> Array:
        """For each seat's hand, the value at its last decision."""
        latest = np.full(len(self.ends), -1)
        np.maximum.at(latest, self.owners, np.arange(len(values)))
        return np.append(values, otherwise).astype(np.int64)[latest]

    def _rows_of(self, notes: Array) -> Array:
        return (self._sitting_starts[notes["place"]] + notes["hand"]) * self.seats + notes["seat"]


class Split(NamedTuple):
    """A way to sort hands into parts."""

    name: str
    parts: Sequence[str]
    part_of: Array
    """The part of each seat's hand, or UNKNOWN."""
    by_play: bool = False
    """Whether the bot's own play decides the part, and not the deal."""
    grid: tuple[Sequence[str], Sequence[str]] | None = None
    """The headings of the rows and the columns, if the parts fill a grid row by row."""


class Frequency(NamedTuple):
    """How often a bot does something, of the times that it could. Both are counts for each seat's hand."""

    name: str
    times: Array
    chances: Array


class Tracker:
    """Serves any game, by the actions alone. A game extends it to speak in its own terms."""

    describe: ClassVar[Callable[[Record, Any, Record], None] | None] = None
    """Compiled. Given the table and a seat's view, at its decision or the hand's end, it fills a note."""

    def __init__(self, view_type: Any, settings: Any, seats: int) -> None:
        self.view_type, self.settings, self.seats = view_type, settings, seats

    def splits(self, hands: NotedHands) -> list[Split]:
        """Their names and parts are the same for every job."""
        return [self.by_first_action(hands)]

    def choices(self, hands: NotedHands) -> Choices:
        """Without the game's terms there is one situation, and a hand's result counts once in it."""
        names = ChoiceNames(["over all its decisions"], [ANY], [ANY], kinds_in_words())
        is_first = np.zeros(len(hands.decisions), np.int64)
        is_first[np.unique(hands.owners, return_index=True)[1]] = 1
        kinds, won = hands.decisions["code"] & KIND_MASK, hands.ends["code"][hands.owners]
        return Choices(names, np.zeros_like(is_first), kinds, is_first, won * is_first)

    def frequencies(self, hands: NotedHands) -> list[Frequency]:
        return []

    def columns(self, decisions: Array) -> dict[str, Array]:
        """What the seat saw, for a table of decisions."""
        return {}

    @staticmethod
    def by_first_action(hands: NotedHands, chosen: Array | None = None) -> Split:
        kinds = hands.first(hands.decisions["code"] & KIND_MASK, chosen)
        parts = ["no decision", "fault", *map(kind_in_words, range(SAFE + 1, KIND_MASK + 1))]
        return Split("first action", parts, kinds - UNKNOWN, by_play=True)


def in_words(values: Array, words_for: Callable[[int], Any]) -> Array:
    """Each distinct value is put into words once."""
    distinct, places = np.unique(values, return_inverse=True)
    return np.array([words_for(value) for value in distinct.tolist()], object)[places]
