"""The layout of the hold'em quality tables, and where a board and a holding lie in them.

Cards here are places in a mask. A score counts 2 for each opposing holding beaten and 1 for each tied,
summed over the ways to finish the board, so equal qualities are exactly equal.

Flops and turns are grouped up to a renaming of the suits. On the river only a suit with three cards on
the board matters, so a card is one of 26 kinds: its rank, and whether it is of that suit.
"""

from itertools import permutations
from math import comb

import numpy as np

from arena.cards.masks import ALL_RANKS, RANK_COUNT, SUIT_COUNT, ranks_in_suit, set_index
from arena.cards.notation import DECK_SIZE
from arena.compiling.bits import count_bits, highest_bit, lowest_bit
from arena.compiling.kernel import inlined, layout

HOLDINGS = comb(DECK_SIZE, 2)
CARD_KINDS = 2 * RANK_COUNT
NO_SUIT = -1
IMPOSSIBLE = 2**32 - 1
"""The score of a holding that shares a card with the board; no real score reaches it."""

RENAMED = np.array(
    [
        [RANK_COUNT * suits[place // RANK_COUNT] + place % RANK_COUNT for place in range(DECK_SIZE)]
        for suits in permutations(range(SUIT_COUNT))
    ],
    np.uint8,
)
"""Where each card goes under each renaming of the suits."""
RENAMINGS = len(RENAMED)


def _river_boards_with(suited: int) -> int:
    """How many sets of other ranks can join these ranks of the flush suit."""
    others = 5 - suited.bit_count()
    return comb(RANK_COUNT + others - 1, others) if others in (0, 1, 2, 5) else 0


_RIVER_STARTS = np.cumsum(
    [0] + [_river_boards_with(suited) for suited in range(ALL_RANKS + 1)], dtype=np.int32
)
FLOPS, TURNS, RIVERS = 1755, 16432, int(_RIVER_STARTS[-1])

QUALITY_TABLES = layout(
    ("flop_classes", "i4", comb(DECK_SIZE, 3)),  # class * RENAMINGS + the renaming that leads to it
    ("turn_classes", "i4", comb(DECK_SIZE, 4)),
    ("preflop", "u4", HOLDINGS),
    ("flop", "u4", (FLOPS, HOLDINGS)),
    ("turn", "u4", (TURNS, HOLDINGS)),
    ("river", "u2", (RIVERS, comb(CARD_KINDS + 1, 2))),
)


@inlined
def pair_index(first: int, second: int) -> int:
    high = max(first, second)
    return (high * (high - 1) >> 1) + min(first, second)


@inlined
def renamed_holding(holding: int, renaming: int) -> int:
    first, second = RENAMED[renaming, lowest_bit(holding)], RENAMED[renaming, highest_bit(holding)]
    return pair_index(np.int64(first), np.int64(second))  # type: ignore[arg-type]


@inlined
def flush_suit(board: int) -> int:
    found = NO_SUIT
    for suit in range(SUIT_COUNT):
        found = suit if count_bits(ranks_in_suit(board, suit)) >= 3 else found
    return found


@inlined
def river_class(board: int, suit: int) -> int:
    suited = 0 if suit == NO_SUIT else ranks_in_suit(board, suit)
    others = board ^ suited << (RANK_COUNT * max(suit, 0))
    # Ranks that repeat become a set of different numbers, whose index is known.
    spread = 0
    counted = 0
    ranks = 0
    for each in range(SUIT_COUNT):
        ranks |= ranks_in_suit(others, each)
    while ranks:
        rank = lowest_bit(ranks)
        repeats = count_bits(others >> rank & _ONE_OF_EACH_SUIT)
        spread |= ((1 << repeats) - 1) << (rank + counted)
        counted += repeats
        ranks &= ranks - 1
    return _RIVER_STARTS[suited] + set_index(spread)


_ONE_OF_EACH_SUIT = sum(1 << RANK_COUNT * suit for suit in range(SUIT_COUNT))


@inlined
def card_kind(place: int, suit: int) -> int:
    return place % RANK_COUNT + (RANK_COUNT if place // RANK_COUNT == suit else 0)


@inlined
def kinds_index(first: int, second: int) -> int:
    """Numbers the pairs of kinds, which may be alike."""
    return pair_index(min(first, second), max(first, second) + 1)


@inlined
def river_holding(holding: int, suit: int) -> int:
    return kinds_index(card_kind(lowest_bit(holding), suit), card_kind(highest_bit(holding), suit))


@inlined
def cards_of_kind(board: int, suit: int, kind: int) -> int:
    """How many cards of a kind are not on the board."""
    suit_cards = 0 if suit == NO_SUIT else ALL_RANKS << (RANK_COUNT * suit)
    of_rank = _ONE_OF_EACH_SUIT << (kind % RANK_COUNT) & ~board
    return count_bits(of_rank & (suit_cards if kind >= RANK_COUNT else ~suit_cards))
