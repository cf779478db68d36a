"""What one card, which the opponent is known not to hold, adds to the chance of beating him in draw.

Each card is taken alone, by its rank. Final hands are grouped into bands, from the worst to the best.
"""

import numpy as np

from arena.cards.masks import CHOOSE, RANK_COUNT
from arena.compiling.bits import count_bits
from arena.compiling.kernel import Array, inlined, kernel
from arena.games.draw.exchange import MAX_DISCARDS
from arena.games.draw.quality.census import DrawCensus, shares_below
from arena.games.draw.quality.subsets import PARTS, WHOLE, find_parts
from arena.games.draw.ranking import HAND_SIZE

BANDS = 1001
RANKS = RANK_COUNT + 1  # jokers have one of their own
_KEPT_PARTS = tuple(part for part in range(WHOLE) if part.bit_count() >= HAND_SIZE - MAX_DISCARDS)


def card_effects(census: DrawCensus, weights: Array, bands: Array) -> tuple[Array, Array]:
    """By band and rank: the effect of his not having discarded it, and of his never having held it."""
    size, chances = census.pack.size, weights / weights.sum()
    cards_of_rank = np.bincount(np.arange(size) // 4, minlength=RANKS).clip(1)
    totals = np.bincount(bands, chances, BANDS)[:, None]
    held = sum(np.bincount(bands * RANKS + cards // 4, chances, BANDS * RANKS) for cards in census.hands.T)

    thrown, by_part, entries = np.zeros((BANDS, RANKS)), _new_by_part(), np.zeros(PARTS, np.int64)
    _count_discards(census.hands, census.discards, size, by_part, entries)
    _follow_discards(census.hands, bands, by_part, entries, thrown)
    # Less the average card's share, since a player who draws still gets as many cards from a shorter deck.
    thrown = (thrown / cards_of_rank - thrown.sum(axis=1, keepdims=True) / size) / len(weights)

    def effect(lost: Array) -> Array:
        return np.apply_along_axis(shares_below, 0, totals - lost) - shares_below(totals[:, 0])[:, None]

    return effect(thrown), effect(thrown + np.reshape(held, (BANDS, RANKS)) / cards_of_rank)


def mean_discard_effects(census: DrawCensus, bands: Array, effects: Array) -> Array:
    """For each dealt hand, the effects of its usual discards, averaged over what it may draw."""
    means, by_part, entries = np.zeros(len(bands)), _new_by_part(), np.zeros(PARTS, np.int64)
    _sum_effects(census.hands, bands, effects, by_part, entries)
    _average_effects(census.hands, census.discards, census.pack.size, by_part, entries, means)
    return np.rint(means).astype(np.int64)


def _new_by_part() -> Array:
    return np.zeros((CHOOSE[-1, :HAND_SIZE].sum(), RANKS))


@inlined
def _ways_to_fill(deck_size: int, discards: int) -> int:
    """How many hands hold the cards that are kept."""
    return CHOOSE[deck_size - HAND_SIZE + count_bits(discards), count_bits(discards)]


@kernel
def _count_discards(hands: Array, discards: Array, deck_size: int, by_part: Array, entries: Array) -> None:
    for number in range(len(hands)):
        find_parts(hands[number], entries)
        kept, share = entries[WHOLE ^ discards[number]], 1 / _ways_to_fill(deck_size, discards[number])
        for place in range(HAND_SIZE):
            if discards[number] >> place & 1:
                by_part[kept, hands[number, place] >> 2] += share


@kernel
def _follow_discards(hands: Array, bands: Array, by_part: Array, entries: Array, thrown: Array) -> None:
    for number in range(len(hands)):
        find_parts(hands[number], entries)
        for part in _KEPT_PARTS:
            for rank in range(RANKS):
                thrown[bands[number], rank] += by_part[entries[part], rank]


@kernel
def _sum_effects(hands: Array, bands: Array, effects: Array, by_part: Array, entries: Array) -> None:
    for number in range(len(hands)):
        find_parts(hands[number], entries)
        for part in _KEPT_PARTS:
            for rank in range(RANKS):
                by_part[entries[part], rank] += effects[bands[number], rank]


@kernel
def _average_effects(
    hands: Array, discards: Array, deck_size: int, by_part: Array, entries: Array, means: Array
) -> None:
    for number in range(len(hands)):
        find_parts(hands[number], entries)
        kept, share = entries[WHOLE ^ discards[number]], 1 / _ways_to_fill(deck_size, discards[number])
        for place in range(HAND_SIZE):
            if discards[number] >> place & 1:
                means[number] += share * by_part[kept, hands[number, place] >> 2]
