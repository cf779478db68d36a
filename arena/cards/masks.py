"""A set of cards as one integer: 13 bits a suit, with the deuce lowest."""

from collections.abc import Iterable

from arena.compiling.kernel import inlined

RANK_COUNT = 13
SUIT_COUNT = 4
ALL_RANKS = (1 << RANK_COUNT) - 1
ALL_CARDS = (1 << RANK_COUNT * SUIT_COUNT) - 1


@inlined
def card_bit(card: int) -> int:
    return 1 << (RANK_COUNT * (card & 3) + (card >> 2))


@inlined
def ranks_in_suit(cards: int, suit: int) -> int:
    return cards >> (RANK_COUNT * suit) & ALL_RANKS


def mask_of(cards: Iterable[int]) -> int:
    return sum(card_bit(int(card)) for card in cards)
