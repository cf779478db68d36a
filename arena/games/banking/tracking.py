"""The decisions of any game that is played to a total: what was held, against what, and for how much."""

from collections.abc import Sequence
from typing import ClassVar

import numpy as np

from arena.games.actions import KIND_BITS, KIND_MASK
from arena.games.banking import actions
from arena.games.choices import ANY, ChoiceNames, Choices, Holding, kinds_in_words
from arena.games.tracking import NotedHands, Tracker

KIND, HELD, AGAINST, STAKE, LEAST_BET = range(5)
"""A note's numbers. The first three are places among a tracker's `spots`, `held` and `against`."""
_BETS_MORE = KIND_MASK + 1
_VERBS = {
    actions.HITS: "hits",
    actions.STANDS: "stands",
    actions.DOUBLES: "doubles",
    actions.SPLITS: "splits",
    actions.SURRENDERS: "surrenders",
    actions.INSURES: "insures",
    actions.DECLINES: "declines",
    actions.BETS: "bets the minimum",
    actions.SITS_OUT: "sits out",
}


def totals(words: str, values: Sequence[object]) -> list[Holding]:
    return [Holding(words, str(value), str(value)) for value in values]


class BankingTracker(Tracker):
    """A game's `describe` fills the numbers above at each decision."""

    spots: ClassVar[Sequence[str]]
    held: ClassVar[Sequence[Holding]]
    against: ClassVar[Sequence[Holding]] = (ANY,)

    def choices(self, hands: NotedHands) -> Choices:
        codes, numbers = hands.decisions["code"], hands.decisions["numbers"]
        kinds = codes & KIND_MASK
        bets_more = (kinds == actions.BETS) & (codes >> KIND_BITS > numbers[:, LEAST_BET])
        verbs = [_VERBS.get(kind, words) for kind, words in enumerate(kinds_in_words())]
        names = ChoiceNames(self.spots, self.held, self.against, [*verbs, "bets above the minimum"])
        return Choices(
            names,
            np.ravel_multi_index((numbers[:, KIND], numbers[:, HELD], numbers[:, AGAINST]), names.shape),
            np.where(bets_more, _BETS_MORE, kinds),
            np.maximum(numbers[:, STAKE], 1),
            hands.ends["code"][hands.owners],
        )
