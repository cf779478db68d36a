"""Exact hold'em quality and percentile, for masks of two cards and of a board of 0, 3, 4 or 5."""

from collections.abc import Callable
from math import comb

from arena.cards.masks import set_index
from arena.cards.table_store import open_table
from arena.compiling.bits import count_bits, lowest_bit
from arena.compiling.helpers import in_another_process
from arena.compiling.kernel import Array, inlined, kernel
from arena.compiling.pointers import SharedRecord, prefetch
from arena.games.holdem.boards import (
    CARD_KINDS,
    HOLDINGS,
    NO_SUIT,
    QUALITY_TABLES,
    RENAMINGS,
    cards_of_kind,
    flush_suit,
    kinds_index,
    renamed_holding,
    river_class,
    river_holding,
)
from arena.games.holdem.quality_builder import build_quality_tables
from arena.locations import cache_folder
from arena.progress import announce

_FILE_NAME = "holdem-quality-1.bin"  # the number changes with the tables' layout or meaning
_OPPOSING_HOLDINGS = comb(45, 2)
_BEST_SCORES = tuple(2 * _OPPOSING_HOLDINGS * comb(50 - shown, 5 - shown) for shown in range(6))
_POSSIBLE_HOLDINGS = tuple(comb(52 - shown, 2) for shown in range(6))

_shared = SharedRecord("arena_quality_tables", QUALITY_TABLES)
_tables = _shared.get


def load_quality_tables(meanwhile: Callable[[], object] | None = None) -> None:
    """Must be called in each process before a quality or a percentile is asked for.

    If they have yet to be built, `meanwhile` is called while another process builds them.
    """
    if _shared.array is None:
        file = cache_folder() / _FILE_NAME
        if meanwhile and not file.exists():
            announce("Building hold'em's hand tables, 126 MB (first run only)")
            with in_another_process(load_quality_tables):
                meanwhile()
        _shared.attach(open_table(file, QUALITY_TABLES, build_quality_tables))


@inlined
def class_of_board(board: int) -> int:
    """Its row of scores times RENAMINGS, plus the renaming that leads there or the river's flush suit."""
    shown = count_bits(board)
    if shown == 5:
        suit = flush_suit(board)
        return river_class(board, suit) * RENAMINGS + suit - NO_SUIT
    if shown == 4:
        return _tables().turn_classes[set_index(board)]
    return _tables().flop_classes[set_index(board)] if shown else 0


@inlined
def _scores_before_river(shown: int, board_class: int) -> tuple[Array, int]:
    """Every holding's score on the board's class, and the renaming of suits that leads there."""
    tables, (row, renaming) = _tables(), divmod(board_class, RENAMINGS)
    return tables.turn[row] if shown == 4 else tables.flop[row] if shown else tables.preflop[:], renaming


@inlined
def holdem_quality(holding: int, board: int) -> float:
    """The chance, 0 to 100, of beating one random holding once the board is complete. A tie is half."""
    return quality_in_class(holding, count_bits(board), class_of_board(board))


@inlined
def quality_in_class(holding: int, shown: int, board_class: int) -> float:
    """Finding a board's class is most of the work, so a table does that once a street."""
    if shown == 5:
        row, suit = divmod(board_class, RENAMINGS)
        score = _tables().river[row, river_holding(holding, suit + NO_SUIT)]
    else:
        scores, renaming = _scores_before_river(shown, board_class)
        score = scores[renamed_holding(holding, renaming)]
    return 100.0 * score / _BEST_SCORES[shown]


@inlined
def prefetch_quality(holding: int, shown: int, board_class: int) -> None:
    """Waiting for a score from memory takes longer than a whole decision."""
    if shown == 5:
        row, suit = divmod(board_class, RENAMINGS)
        river = _tables().river[row]
        prefetch(river.ctypes.data + river.itemsize * river_holding(holding, suit + NO_SUIT))
    else:
        scores, renaming = _scores_before_river(shown, board_class)
        prefetch(scores.ctypes.data + scores.itemsize * renamed_holding(holding, renaming))


@kernel
def prefetch_qualities(holdings: Array, seats: int, shown: int, board_class: int) -> None:
    """For the holdings at these bits."""
    while seats:
        prefetch_quality(holdings[lowest_bit(seats)], shown, board_class)
        seats &= seats - 1


@inlined
def prefetch_turn_class(board: int) -> None:
    """Which `class_of_board` would otherwise wait for."""
    classes = _tables().turn_classes[:]
    prefetch(classes.ctypes.data + classes.itemsize * set_index(board))


@kernel
def holdem_percentile(holding: int, board: int) -> float:
    """The share, 0 to 100, of all holdings on this board with a lower quality. Equals are half."""
    shown = count_bits(board)
    if shown == 5:
        return 50.0 * _doubled_river_place(holding, board) / _POSSIBLE_HOLDINGS[shown]
    scores, renaming = _scores_before_river(shown, class_of_board(board))
    own = scores[renamed_holding(holding, renaming)]
    place = 0
    for index in range(HOLDINGS):
        place += (scores[index] < own) + (scores[index] <= own)
    return 50.0 * place / _POSSIBLE_HOLDINGS[shown]


@inlined
def _doubled_river_place(holding: int, board: int) -> int:
    suit = flush_suit(board)
    scores = _tables().river[river_class(board, suit)]
    own = scores[river_holding(holding, suit)]
    place = 0
    for high in range(CARD_KINDS):
        highs = cards_of_kind(board, suit, high)
        for low in range(high + 1 if highs else 0):
            holdings = highs * (highs - 1) // 2 if low == high else highs * cards_of_kind(board, suit, low)
            score = scores[kinds_index(low, high)]
            place += holdings * ((score < own) + (score <= own))
    return place
