"""A set of cards as one integer: 13 bits a suit, with the deuce lowest."""

from collections.abc import Iterable
from math import comb

import numpy as np

from arena.cards.notation import DECK_SIZE, JOKERS
from arena.compiling.bits import lowest_bit
from arena.compiling.kernel import inlined

RANK_COUNT = 13
SUIT_COUNT = 4
ALL_RANKS = (1 << RANK_COUNT) - 1
ALL_CARDS = (1 << RANK_COUNT * SUIT_COUNT) - 1
CHOOSE = np.array([[comb(n, k) for k in range(6)] for n in range(DECK_SIZE + len(JOKERS) + 1)])
"""The number of ways to choose up to five cards, from up to a deck with its jokers."""


@inlined
def card_bit(card: int) -> int:
    return 1 << (RANK_COUNT * (card & 3) + (card >> 2))


@inlined
def card_at_bit(bit: int) -> int:
    return SUIT_COUNT * (bit % RANK_COUNT) + bit // RANK_COUNT


CARD_BITS = {card: card_bit.py_func(card) for card in range(DECK_SIZE + len(JOKERS))}  # type: ignore[attr-defined]


@inlined
def ranks_in_suit(cards: int, suit: int) -> int:
    return cards >> (RANK_COUNT * suit) & ALL_RANKS


@inlined
def ranks_among(cards: int) -> int:
    return (
        ranks_in_suit(cards, 0) | ranks_in_suit(cards, 1) | ranks_in_suit(cards, 2) | ranks_in_suit(cards, 3)
    )


def mask_of(cards: Iterable[int]) -> int:
    return sum(map(CARD_BITS.__getitem__, cards))


@inlined
def set_index(cards: int) -> int:
    """Numbers the sets of cards of one size."""
    index, size = 0, 0
    while cards:
        size += 1
        index += CHOOSE[lowest_bit(cards), size]
        cards &= cards - 1
    return index


@inlined
def next_set(cards: int) -> int:
    """The next larger mask with as many cards."""
    carried = cards + (cards & -cards)
    return carried | (cards ^ carried) >> (lowest_bit(cards) + 2)
