"""The poker ranking of five cards, any of which may be wild."""

from dataclasses import dataclass

from arena.cards.masks import ALL_RANKS, RANK_COUNT, SUIT_COUNT, card_bit, ranks_in_suit
from arena.cards.notation import DECK_SIZE
from arena.cards.poker import (
    FIVE_OF_A_KIND,
    FOUR_OF_A_KIND,
    FULL_HOUSE,
    PAIR,
    THREE_OF_A_KIND,
    packed_value,
    poker_value,
    top_rank,
)
from arena.compiling.bits import count_bits
from arena.compiling.kernel import Array, inlined, kernel

HAND_SIZE = 5
_FIVE_IN_A_ROW = 0b11111
_ACE_TO_FIVE = 1 << RANK_COUNT - 1 | 0b1111


@dataclass(frozen=True)
class Pack:
    """Which cards the deck has, and which of them are wild."""

    jokers: int = 0
    deuces_wild: bool = False
    five_of_a_kind: bool = True
    """Without it, a wild card can't be one that is already held."""

    @property
    def size(self) -> int:
        return DECK_SIZE + self.jokers

    @property
    def wild(self) -> int:
        """A bit for each wild card, by the card's number."""
        return (1 << self.size) - (1 << DECK_SIZE) | self.deuces_wild * ((1 << SUIT_COUNT) - 1)


@inlined
def five_card_value(cards: Array, wild: int, five_of_a_kind: bool) -> int:
    """Higher wins. Wild cards make the best hand that they can, which ties with the same natural one."""
    naturals = wilds = 0
    for place in range(HAND_SIZE):
        if wild >> cards[place] & 1:
            wilds += 1
        else:
            naturals |= card_bit(cards[place])
    return _wild_value(naturals, wilds, five_of_a_kind) if wilds else poker_value(naturals)


@inlined
def best_straight_with(ranks: int) -> int:
    """The ranks of the highest straight that holds all of these, or 0."""
    for lowest in range(RANK_COUNT - HAND_SIZE, -1, -1):
        if ranks & ~(_FIVE_IN_A_ROW << lowest) == 0:
            return _FIVE_IN_A_ROW << lowest
    return _ACE_TO_FIVE if ranks & ~_ACE_TO_FIVE == 0 else 0


@kernel
def _wild_value(naturals: int, wilds: int, five_of_a_kind: bool) -> int:
    ranks = twice = thrice = suits = 0
    for suit in range(SUIT_COUNT):
        suited = ranks_in_suit(naturals, suit)
        ranks, twice, thrice = ranks | suited, twice | ranks & suited, thrice | twice & suited
        suits += suited != 0
    commonest = top_rank(twice or ranks or ALL_RANKS)
    alike = wilds + 1 + (twice != 0) + (thrice != 0)
    straight = 0 if twice else best_straight_with(ranks)

    if five_of_a_kind and count_bits(ranks) <= 1:
        return packed_value(FIVE_OF_A_KIND, commonest, 0)
    if straight and suits <= 1:
        return poker_value(straight)
    if alike >= 4:
        return packed_value(FOUR_OF_A_KIND, commonest, ranks ^ commonest or top_rank(ALL_RANKS ^ commonest))
    if count_bits(twice) == 2:
        return packed_value(FULL_HOUSE, commonest, twice ^ commonest)
    if suits == 1:
        for _ in range(wilds):
            ranks |= top_rank(ALL_RANKS ^ ranks)
        return poker_value(ranks)
    if straight:
        return poker_value(straight ^ top_rank(straight) | top_rank(straight) << RANK_COUNT)  # in two suits
    return packed_value(THREE_OF_A_KIND if alike == 3 else PAIR, commonest, ranks ^ commonest)
