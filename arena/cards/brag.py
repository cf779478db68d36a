"""The brag ranking of three cards, and every hand's exact quality and percentile."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import comb

import numpy as np

from arena.cards.masks import CHOOSE, RANK_COUNT
from arena.cards.notation import DECK_SIZE
from arena.compiling.kernel import Array, dual, inlined, kernel, layout

CLASSES = ("high card", "pair", "flush", "straight", "straight flush", "prile")
HIGH_CARD, PAIR, FLUSH, STRAIGHT, STRAIGHT_FLUSH, PRILE = range(len(CLASSES))
HAND_SIZE = 3
HAND_COUNT = comb(DECK_SIZE, HAND_SIZE)
_OPPOSING_HANDS = comb(DECK_SIZE - HAND_SIZE, HAND_SIZE)
_TWO, _THREE, _KING, _ACE, _ABOVE_ACE = 0, 1, 11, 12, 13
ACE_TWO_THREE = {"highest": (_ABOVE_ACE, 0), "second": (_KING, 1), "lowest": (_THREE, 0)}
"""Where it may stand among the straights: as one with this top card, or just above that."""
CLASS_SHIFT = 14
SUIT_PATTERNS = 4

BRAG_HAND = layout(("value", "i8"), ("quality", "f8"), ("percentile", "f8"))
BRAG_HANDS = layout(("hands", BRAG_HAND, HAND_COUNT))


@dataclass(frozen=True)
class BragRanking:
    """The choices of rule that change how brag hands rank."""

    ace_two_three: str = "highest"
    wild: frozenset[int] = frozenset()
    threes_high: bool = True
    """Whether three threes beat three aces."""


@inlined
def hand_index(first: int, second: int, third: int) -> int:
    """Numbers the sets of three cards, given in any order."""
    low, high = min(first, second, third), max(first, second, third)
    middle = first + second + third - low - high
    return high * (high - 1) * (high - 2) // 6 + middle * (middle - 1) // 2 + low


@dual
def suit_pattern(first: int, second: int, third: int) -> int:
    """With the ranks, it settles a hand up to a renaming of suits. A pair's two cards count alike."""
    low, high = min(first, second, third), max(first, second, third)
    middle = first + second + third - low - high
    pattern = 1 if low % 4 == middle % 4 else 2 if low % 4 == high % 4 else 3 if middle % 4 == high % 4 else 0
    return min(pattern, 1) if middle // 4 in (low // 4, high // 4) else pattern


def brag_class(value: int) -> str:
    return CLASSES[value >> CLASS_SHIFT]


@cache
def rank_hands(ranking: BragRanking) -> Array:
    """A BRAG_HAND for each hand_index."""
    cards, values = all_hands(), np.zeros(HAND_COUNT, np.int64)
    _fill_values(cards, ACE_TWO_THREE[ranking.ace_two_three], ranking.threes_high, values)
    return hands_with(_wild_values(cards, values, ranking.wild) if ranking.wild else values)


def hands_with(values: Array) -> Array:
    """The same, for any values below 2**32."""
    cards, hands = all_hands(), np.zeros(HAND_COUNT, BRAG_HAND)
    hands["value"] = values
    everyone = _doubled_places(values, np.zeros(HAND_COUNT, np.int64))
    hands["percentile"] = 50 * everyone / HAND_COUNT
    hands["quality"] = 50 * (everyone - _doubled_places_among_overlapping(cards, values)) / _OPPOSING_HANDS
    return hands


def brag_class_counts(ranking: BragRanking) -> dict[str, int]:
    classes = [brag_class(value) for value in rank_hands(ranking)["value"].tolist()]
    return {name: classes.count(name) for name in reversed(CLASSES)}


@cache
def values_by_mask(ranking: BragRanking) -> Array:
    """The same values in the order of set_index, which is how showdowns look them up."""
    places = all_hands()
    low, middle, high = np.sort(4 * (places % RANK_COUNT) + places // RANK_COUNT).T
    return rank_hands(ranking)["value"][CHOOSE[low, 1] + CHOOSE[middle, 2] + CHOOSE[high, 3]]


def all_hands() -> Array:
    """In the order of hand_index."""
    return np.array(sorted(combinations(range(DECK_SIZE), HAND_SIZE), key=lambda hand: hand[::-1]))


@kernel
def _fill_values(cards: Array, ace_two_three: tuple[int, int], threes_high: bool, values: Array) -> None:
    for index in range(len(cards)):
        hand = cards[index]
        low, middle, high = hand[0] // 4, hand[1] // 4, hand[2] // 4
        suited = hand[0] % 4 == hand[1] % 4 == hand[2] % 4
        run_class = STRAIGHT_FLUSH if suited else STRAIGHT
        if low == high:
            values[index] = _value(PRILE, _ABOVE_ACE if low == _THREE and threes_high else low, 0, 0)
        elif low == middle or middle == high:
            values[index] = _value(PAIR, middle, low + high - middle, 0)
        elif (low, middle, high) == (_TWO, _THREE, _ACE):
            values[index] = _value(run_class, ace_two_three[0], ace_two_three[1], 0)
        elif high - low == 2:
            values[index] = _value(run_class, high, 0, 0)
        else:
            values[index] = _value(FLUSH if suited else HIGH_CARD, high, middle, low)


@inlined
def _value(hand_class: int, first: int, second: int, third: int) -> int:
    """The two lowest bits are left for the number of natural cards."""
    return hand_class << CLASS_SHIFT | first << 10 | second << 6 | third << 2 | HAND_SIZE


def _wild_values(cards: Array, natural: Array, wild: frozenset[int]) -> Array:
    """Each hand becomes the best one that holds its natural cards. Of equals, fewer wilds win."""
    best: dict[tuple[int, ...], int] = {}
    for hand, value in zip(cards.tolist(), natural.tolist(), strict=True):
        for size in range(HAND_SIZE + 1):
            for part in combinations(hand, size):
                best[part] = max(value, best.get(part, 0))
    kept = [tuple(card for card in hand if card not in wild) for hand in cards.tolist()]
    return np.array([best[part] - (HAND_SIZE - len(part)) for part in kept])


def _doubled_places(values: Array, groups: Array) -> Array:
    """Twice the number of lower values in each one's group, plus the number of equal ones."""
    keys = groups << 32 | values
    ordered = np.sort(keys, axis=None)
    start = np.searchsorted(ordered, groups << 32)
    return np.searchsorted(ordered, keys, "left") + np.searchsorted(ordered, keys, "right") - 2 * start


def _doubled_places_among_overlapping(cards: Array, values: Array) -> Array:
    """The same count among the hands that share a card with each, by inclusion and exclusion."""
    pairs = cards * DECK_SIZE + np.roll(cards, 1, axis=1)
    pairs = np.minimum(pairs, pairs % DECK_SIZE * DECK_SIZE + pairs // DECK_SIZE)
    sharing_one = _doubled_places(values[:, None], cards).sum(axis=1)
    sharing_two = _doubled_places(values[:, None], pairs).sum(axis=1)
    return sharing_one - sharing_two + 1
