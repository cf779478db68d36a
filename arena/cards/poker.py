"""The poker ranking of five to seven cards."""

from arena.cards.masks import RANK_COUNT, ranks_in_suit
from arena.compiling.bits import count_bits, highest_bit
from arena.compiling.kernel import inlined, kernel

CLASSES = (
    "high card",
    "pair",
    "two pairs",
    "three of a kind",
    "straight",
    "flush",
    "full house",
    "four of a kind",
    "straight flush",
    "royal flush",
)
(
    HIGH_CARD,
    PAIR,
    TWO_PAIRS,
    THREE_OF_A_KIND,
    STRAIGHT,
    FLUSH,
    FULL_HOUSE,
    FOUR_OF_A_KIND,
    STRAIGHT_FLUSH,
    ROYAL_FLUSH,
) = range(len(CLASSES))
CLASS_SHIFT = 2 * RANK_COUNT
_ACE = RANK_COUNT - 1
_ACE_HIGH_STRAIGHT = 1 << 9


@inlined
def _value(hand_class: int, ranks: int, kickers: int) -> int:
    return hand_class << CLASS_SHIFT | ranks << RANK_COUNT | kickers


@inlined
def _top(ranks: int) -> int:
    return 1 << highest_bit(ranks)


@inlined
def _highest(ranks: int, count: int) -> int:
    """Drops the lowest ranks until `count` are left. Of seven cards, at most two are spare."""
    for _ in range(2):
        ranks = ranks & (ranks - 1) if count_bits(ranks) > count else ranks
    return ranks


@inlined
def _straights(ranks: int) -> int:
    """A bit for the lowest card of each run of five, where bit 0 is an ace played low."""
    run = ranks << 1 | ranks >> _ACE
    return run & run >> 1 & run >> 2 & run >> 3 & run >> 4


@inlined
def _flush_value(suited: int) -> int:
    straights = _straights(suited)
    if straights:
        return _value(ROYAL_FLUSH if straights >= _ACE_HIGH_STRAIGHT else STRAIGHT_FLUSH, _top(straights), 0)
    return _value(FLUSH, _highest(suited, 5), 0)


@kernel
def poker_value(cards: int) -> int:
    """The strength of the best five in a mask of up to seven cards. Higher wins, and equal ties."""
    clubs, diamonds = ranks_in_suit(cards, 0), ranks_in_suit(cards, 1)
    hearts, spades = ranks_in_suit(cards, 2), ranks_in_suit(cards, 3)
    # Seven cards that hold a flush can't also hold a full house or four of a kind.
    for suited in (clubs, diamonds, hearts, spades):
        if count_bits(suited) >= 5:
            return _flush_value(suited)

    ranks = clubs | diamonds | hearts | spades
    twice = clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades)
    thrice = clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds)
    if thrice:
        four = clubs & diamonds & hearts & spades
        if four:
            return _value(FOUR_OF_A_KIND, four, _highest(ranks ^ four, 1))
        three = _top(thrice)
        if twice != three:
            return _value(FULL_HOUSE, three, _top(twice ^ three))
    straights = _straights(ranks)
    if straights:
        return _value(STRAIGHT, _top(straights), 0)
    if thrice:
        return _value(THREE_OF_A_KIND, thrice, _highest(ranks ^ thrice, 2))
    pairs = _highest(twice, 2)
    pair_count = count_bits(pairs)
    return _value(HIGH_CARD + pair_count, pairs, _highest(ranks ^ pairs, 5 - 2 * pair_count))


def poker_class(value: int) -> str:
    return CLASSES[value >> CLASS_SHIFT]
