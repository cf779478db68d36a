"""Numbers every five-card hand and every part of one, for sums by inclusion and exclusion.

A hand is five cards, lowest first, and a part of it is a bit for each place. `part_sums` is an array with a
number for each part of any hand, the whole hands last.
"""

from math import comb

import numpy as np

from arena.cards.masks import CHOOSE
from arena.compiling.bits import count_bits
from arena.compiling.kernel import Array, inlined, kernel
from arena.games.draw.ranking import HAND_SIZE

PARTS = 1 << HAND_SIZE
WHOLE = PARTS - 1
_STEPS = CHOOSE[:, 1:] + CHOOSE[-1, :-1]  # the second term steps over all the parts of one card fewer


def new_part_sums() -> Array:
    return np.zeros(CHOOSE[-1].sum(), np.int64)


def all_hands(deck_size: int) -> Array:
    """In the order of hand_number."""
    hands = np.zeros((comb(deck_size, HAND_SIZE), HAND_SIZE), np.int8)
    _list_hands(hands)
    return hands


@kernel
def _list_hands(hands: Array) -> None:
    for place in range(HAND_SIZE):
        hands[0, place] = place
    for number in range(1, len(hands)):
        last, hand, moved = hands[number - 1], hands[number], 0
        while moved < HAND_SIZE - 1 and last[moved] + 1 == last[moved + 1]:
            moved += 1
        for place in range(HAND_SIZE):
            hand[place] = place if place < moved else last[place] + (place == moved)


@inlined
def hand_number(cards: Array) -> int:
    number = 0
    for place in range(HAND_SIZE):
        number += CHOOSE[cards[place], place + 1]
    return number


@inlined
def find_parts(cards: Array, entries: Array) -> None:
    """Fills in where each part of the hand lies in `part_sums`."""
    entries[0] = 0
    for place in range(HAND_SIZE):
        for lower in range(1 << place):
            entries[1 << place | lower] = entries[lower] + _STEPS[cards[place], count_bits(lower)]


@inlined
def alternating(part: int) -> int:
    return 1 - 2 * (count_bits(part) & 1)


@inlined
def credit_parts(part_sums: Array, entries: Array, amount: int) -> None:
    for part in range(PARTS):
        part_sums[entries[part]] += amount


@inlined
def sum_holding_only(part_sums: Array, entries: Array, kept: int) -> int:
    """The sum over the hands that hold this one's kept cards and none of its other cards."""
    total = 0
    for part in range(PARTS):
        if part & kept == kept:
            total += alternating(part ^ kept) * part_sums[entries[part]]
    return total
