"""The duel's 224 cards, and the two questions that its players ask of them."""

from collections.abc import Sequence

import numpy as np

from arena.cards.notation import DECK_SIZE
from arena.compiling.kernel import dual
from arena.games.banking.totals import TWENTY_ONE

ACE = 11
VALUES = ACE + 1
"""The length of a count of cards, which is indexed by their values."""
_EXTRA = DECK_SIZE
"""A joker stands for each extra card that is worth 1."""
PACK = [*range(DECK_SIZE), *[_EXTRA] * 4] * 4


@dual
def value_of(card: int) -> int:
    rank = card // 4 + 2
    return 1 if card >= _EXTRA else ACE if rank == 14 else min(rank, 10)


VALUE_BY_CARD = np.array([value_of(card) for card in range(_EXTRA + 1)], np.uint8)
FULL_COUNTS = tuple(sum(value_of(card) == value for card in PACK) for value in range(VALUES))


@dual
def fitting(counts: Sequence[int], total: int) -> tuple[int, int]:
    """P(X + total <= 21), for a card X from those counted, as a numerator and a denominator."""
    fit = cards = 0
    for value in range(1, VALUES):
        cards += counts[value]
        if value + total <= TWENTY_ONE:
            fit += counts[value]
    return fit, cards


@dual
def hidden_under(counts: Sequence[int], showing: int) -> tuple[int, int]:
    """E[X | X + showing < 21], as a numerator and a denominator, which is 0 if no card could be hidden."""
    points = cards = 0
    for value in range(1, VALUES):
        if value + showing < TWENTY_ONE:
            points += value * counts[value]
            cards += counts[value]
    return points, cards
