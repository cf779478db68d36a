"""The poker ranking of the best five cards. Ranks count from 0, the deuce."""

from arena.cards.masks import ALL_RANKS, RANK_COUNT, SUIT_COUNT, ranks_in_suit
from arena.cards.notation import RANKS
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
    "five of a kind",  # only with wild cards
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
    FIVE_OF_A_KIND,
) = range(len(CLASSES))
CLASS_SHIFT = 2 * RANK_COUNT
_ACE = RANK_COUNT - 1
_ACE_HIGH_STRAIGHT = 1 << 9
_SPARE_OF_SEVEN = 2


@inlined
def packed_value(hand_class: int, ranks: int, kickers: int) -> int:
    return hand_class << CLASS_SHIFT | ranks << RANK_COUNT | kickers


@inlined
def top_rank(ranks: int) -> int:
    return 1 << highest_bit(ranks)


@inlined
def _highest(ranks: int, count: int, spare: int) -> int:
    """Drops the lowest ranks until `count` are left. At most `spare` have to go."""
    for _ in range(spare):
        ranks = ranks & (ranks - 1) if count_bits(ranks) > count else ranks
    return ranks


@inlined
def straights_from(ranks: int, lowest: int) -> int:
    """A bit for the lowest card of each run of five. An ace may be played just below the `lowest` rank."""
    run = ranks << 1 | ranks >> _ACE << lowest
    return run & run >> 1 & run >> 2 & run >> 3 & run >> 4


@inlined
def straights(ranks: int) -> int:
    """In a full deck, where bit 0 is an ace played low."""
    return straights_from(ranks, 0)


@inlined
def flush_value(suited: int, lowest: int, spare: int) -> int:
    """Of five or more ranks in one suit. `spare` is how many more than five cards the hand may have."""
    runs = straights_from(suited, lowest)
    if runs:
        return packed_value(ROYAL_FLUSH if runs >= _ACE_HIGH_STRAIGHT else STRAIGHT_FLUSH, top_rank(runs), 0)
    return packed_value(FLUSH, _highest(suited, 5, spare), 0)


@inlined
def value_of_ranks(cards: int, lowest: int, spare: int) -> int:
    """The strength of the best five, if flushes didn't count."""
    clubs, diamonds = ranks_in_suit(cards, 0), ranks_in_suit(cards, 1)
    hearts, spades = ranks_in_suit(cards, 2), ranks_in_suit(cards, 3)
    ranks = clubs | diamonds | hearts | spades
    twice = clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades)
    thrice = clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds)
    if thrice:
        fours = clubs & diamonds & hearts & spades
        if fours:
            four = top_rank(fours)
            return packed_value(FOUR_OF_A_KIND, four, _highest(ranks ^ four, 1, spare))
        three = top_rank(thrice)
        if twice != three:
            return packed_value(FULL_HOUSE, three, top_rank(twice ^ three))
    runs = straights_from(ranks, lowest)
    if runs:
        return packed_value(STRAIGHT, top_rank(runs), 0)
    if thrice:
        return packed_value(THREE_OF_A_KIND, thrice, _highest(ranks ^ thrice, 2, spare))
    pairs = _highest(twice, 2, spare)
    pair_count = count_bits(pairs)
    return packed_value(HIGH_CARD + pair_count, pairs, _highest(ranks ^ pairs, 5 - 2 * pair_count, spare))


@kernel
def poker_value(cards: int) -> int:
    """The strength of the best five in a mask of up to seven cards. Higher wins, and equal ties."""
    # Seven cards that hold a flush can't also hold a full house or four of a kind.
    for suit in range(SUIT_COUNT):
        if count_bits(ranks_in_suit(cards, suit)) >= 5:
            return flush_value(ranks_in_suit(cards, suit), 0, _SPARE_OF_SEVEN)
    return value_of_ranks(cards, 0, _SPARE_OF_SEVEN)


def poker_class(value: int) -> str:
    return CLASSES[value >> CLASS_SHIFT]


def describe_value(value: int) -> str:
    """The class and the ranks that decide within it, as in 'two pairs (J 4, 9)'."""
    ranks, kickers = value >> RANK_COUNT & ALL_RANKS, value & ALL_RANKS
    if value >> CLASS_SHIFT in (STRAIGHT, STRAIGHT_FLUSH, ROYAL_FLUSH):
        return f"{poker_class(value)} ({RANKS[ranks.bit_length() + 2]} high)"
    groups = [
        " ".join(RANKS[rank] for rank in range(_ACE, -1, -1) if group >> rank & 1)
        for group in (ranks, kickers)
        if group
    ]
    return f"{poker_class(value)} ({', '.join(groups)})"
