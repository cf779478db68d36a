"""Decisions as a bot's author thinks of them: a situation that the bot could see, and an action."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from arena.compiling.kernel import Array
from arena.games.actions import KIND_MASK, SAFE, kind_in_words


class Holding(NamedTuple):
    """Such as "quality 40 to 50", or "a pair". Neighbours with the same words are told as one range."""

    words: str
    low: str = ""
    high: str = ""


ANY = Holding("")
"""Where the cards don't come into it."""


class ChoiceNames(NamedTuple):
    """A situation is a spot, a holding, and what that is held against. They are numbered in that order."""

    spots: Sequence[str]
    held: Sequence[Holding]
    against: Sequence[Holding]
    actions: Sequence[str]
    """Each can follow "it"."""
    sizes: Sequence[Sequence[int]] = ()
    """Where sizes are open: the number of an action such as "bets", and then those of its sizes."""
    strata: int = 1
    """Each situation is valued in so many parts, to set like beside like. Neighbours are most alike."""

    @property
    def shape(self) -> tuple[int, int, int]:
        return len(self.spots), len(self.held), len(self.against)

    @property
    def situations(self) -> int:
        return prod(self.shape)

    @property
    def unsized(self) -> Array:
        """For each action, the one that it is a size of, or else itself."""
        actions = np.arange(len(self.actions))
        for action, *sizes in self.sizes:
            actions[sizes] = action
        return actions

    def spot_of(self, situation: int) -> str:
        return self.spots[situation // (len(self.held) * len(self.against))]

    def in_words(self, situations: Sequence[int]) -> str:
        """They are of one spot, and in order."""
        _, held, against = np.unravel_index(np.array(situations), self.shape)
        alike = defaultdict[str, list[int]](list)
        for each in np.unique(held).tolist():
            alike[" or ".join(_ranges(self.against, against[held == each].tolist()))].append(each)
        holdings = "; or ".join(
            " against ".join(filter(None, [" or ".join(_ranges(self.held, own)), others]))
            for others, own in alike.items()
        )
        spot = self.spot_of(situations[0])
        return f"{spot}, with {holdings}" if holdings else spot

    def part(self, situation: int, action: int) -> str:
        """The name of the hands that have such a decision."""
        return f"{self.actions[action]} {self.in_words([situation])}"


class Choices(NamedTuple):
    """Its arrays have an entry for each decision. A situation holds only what the seat could see."""

    names: ChoiceNames
    situation: Array
    action: Array
    stake: Array
    """What gains in that situation are in proportion to, such as the pot."""
    gain: Array
    """What the seat went on to gain, from just before the decision."""
    stratum: Array | int = 0
    """It may depend on what the seat couldn't see, but not on what the seat chose."""


def kinds_in_words() -> list[str]:
    """By the number of each kind of action."""
    return ["makes a fault", *(f"chooses {kind_in_words(kind)}" for kind in range(SAFE + 1, KIND_MASK + 1))]


def _ranges(holdings: Sequence[Holding], places: Sequence[int]) -> Iterator[str]:
    start = 0
    for end, place in enumerate(places, 1):
        words, _, high = holdings[place]
        if end == len(places) or places[end] != place + 1 or holdings[places[end]].words != words:
            low = holdings[places[start]].low
            yield f"{words} {low if low == high else f'{low} to {high}'}".strip()
            start = end
