"""The usual exchange in five-card draw, from A. G. Bell's Games Playing with Computers.

A hand is five cards, lowest first. Discards are a bit for each place in it.
"""

from arena.cards.masks import ALL_RANKS, RANK_COUNT
from arena.cards.poker import CLASS_SHIFT, HIGH_CARD, STRAIGHT
from arena.compiling.bits import lowest_bit
from arena.compiling.kernel import Array, inlined, kernel
from arena.games.draw.ranking import HAND_SIZE, best_straight_with

MAX_DISCARDS = 3
PROSPECTS = ("", "inside straight", "open straight", "four-flush")
NO_PROSPECT, INSIDE_STRAIGHT, OPEN_STRAIGHT, FOUR_FLUSH = range(len(PROSPECTS))
_LOWEST_THREE = 0b111
_FOUR_IN_A_ROW = 0b1111
_ACE = 1 << RANK_COUNT - 1


@kernel
def usual_exchange(cards: Array, value: int, wild: int) -> tuple[int, int]:
    """The discards, and what a hand without a pair is drawing to."""
    hand_class = value >> CLASS_SHIFT
    if hand_class >= STRAIGHT:
        return 0, NO_PROSPECT
    if hand_class == HIGH_CARD:
        return _best_draw(cards, value & ALL_RANKS)
    matched, discards = value >> RANK_COUNT & ALL_RANKS, 0
    for place in range(HAND_SIZE):
        kept = wild >> cards[place] & 1 or matched >> (cards[place] >> 2) & 1
        discards |= (not kept) << place
    return discards, NO_PROSPECT


@inlined
def _best_draw(cards: Array, ranks: int) -> tuple[int, int]:
    """Of two equal draws, the one that keeps the higher cards. With none, the two highest stay."""
    discards, best = _LOWEST_THREE, NO_PROSPECT
    suit_counts = 0  # four bits a suit
    for place in range(HAND_SIZE):
        suit_counts += 1 << 4 * (cards[place] & 3)
    for place in range(HAND_SIZE):
        card = cards[place]
        four_suited = (suit_counts - (1 << 4 * (card & 3))) & 0x4444
        prospect = FOUR_FLUSH if four_suited else _straight_prospect(ranks ^ 1 << (card >> 2))
        if prospect > best:
            discards, best = 1 << place, prospect
    return discards, best


@inlined
def _straight_prospect(ranks: int) -> int:
    if ranks >> lowest_bit(ranks) == _FOUR_IN_A_ROW and not ranks & _ACE:
        return OPEN_STRAIGHT
    return INSIDE_STRAIGHT if best_straight_with(ranks) else NO_PROSPECT
