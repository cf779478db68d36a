"""Judges many holdings at once."""

import numpy as np

from arena.cards.masks import card_bit
from arena.cards.notation import DECK_SIZE
from arena.cards.poker import poker_value
from arena.compiling.kernel import Array, Record, inlined, kernel
from arena.games.holdem.buckets import starting_hand
from arena.games.holdem.layout import BOARD_SIZES, HOLE_CARDS
from arena.games.holdem.quality import class_of_board, holdem_quality, quality_in_class
from arena.games.holdem.runouts import runout_bucket, runout_counts
from arena.games.shared_cards import Runouts, SharedCards, shown_cards_at


def _qualities(holdings: Array, boards: Array) -> Array:
    found = np.empty(len(boards))
    _fill_qualities(np.ascontiguousarray(holdings), np.ascontiguousarray(boards), found)
    return found


def _values(holdings: Array, boards: Array) -> Array:
    found = np.empty(len(boards), np.int64)
    _fill_values(np.hstack([holdings, boards]), found)
    return found


def _buckets(holdings: Array, board: Array, steps: int) -> Array:
    found = np.empty(len(holdings), np.int64)
    _fill_buckets(np.ascontiguousarray(holdings), np.ascontiguousarray(board), steps, found)
    return found


@kernel
def _fill_qualities(holdings: Array, boards: Array, qualities: Array) -> None:
    for row in range(len(qualities)):
        qualities[row] = holdem_quality(_mask(holdings[row]), _mask(boards[row]))


@kernel
def _fill_values(hands: Array, values: Array) -> None:
    for row in range(len(values)):
        values[row] = poker_value(_mask(hands[row]))


@kernel
def _fill_buckets(holdings: Array, board: Array, steps: int, buckets: Array) -> None:
    shared = _mask(board)
    board_class = class_of_board(shared)
    for row in range(len(buckets)):
        if len(board):
            holding = _mask(holdings[row])
            quality = quality_in_class(holding, len(board), board_class)
            buckets[row] = runout_bucket(holding, shared, board[-2], board[-1], quality, steps)
        else:
            buckets[row] = starting_hand(holdings[row, 0], holdings[row, 1])


@inlined
def _mask(cards: Array) -> int:
    mask = 0
    for card in cards:
        mask |= card_bit(card)
    return mask


@kernel
def _show(table: Record, address: int) -> int:
    view, shown = table.spot, shown_cards_at(address)
    view.betting.cards[0], view.betting.cards[1] = shown.holding[0], shown.holding[1]
    view.holding, board = _mask(shown.holding[:HOLE_CARDS]), _mask(shown.board[: view.board_count])
    for place in range(view.board_count):
        view.board[place] = shown.board[place]
    if board != view.board_mask:
        view.board_mask, view.board_class = board, class_of_board(board)
    return 0


SHARED_CARDS = SharedCards(
    range(DECK_SIZE), HOLE_CARDS, BOARD_SIZES, _qualities, _values, _show, Runouts(_buckets, runout_counts)
)
