"""What a card is worth in Leduc hold'em: a pair with the board wins, and otherwise the higher rank."""

from itertools import permutations
from typing import Any

import numpy as np

from arena.cards.notation import DECK_SIZE
from arena.compiling.kernel import Array, Record, dual, kernel
from arena.games.leduc.layout import PACK
from arena.games.shared_cards import SharedCards, shown_cards_at

NO_BOARD = 0
_PAIR = 13


@dual
def hand_value(card: int, board: int) -> int:
    return card // 4 + _PAIR * (card // 4 == board // 4)


def hand_class(value: int) -> str:
    return "a pair" if value >= _PAIR else "high card"


def _share_beaten(own: float, others: list[float]) -> float:
    """From 0 to 100, where an equal counts half."""
    return 50 * float(np.mean(np.sign(own - np.array(others)) + 1))


def _quality(card: int, board: int) -> float:
    deals = [deal for deal in permutations(set(PACK) - {card}, 2) if board in (NO_BOARD, deal[1])]
    return _share_beaten(0, [hand_value(other, last) - hand_value(card, last) for other, last in deals])


def _figures() -> Array:
    figures = np.zeros((DECK_SIZE, DECK_SIZE, 2))
    for board in (NO_BOARD, *PACK):
        qualities = {card: _quality(card, board) for card in PACK if card != board}
        for card, quality in qualities.items():
            figures[card, board] = quality, _share_beaten(quality, list(qualities.values()))
    return figures


FIGURES = _figures()
"""The quality and the percentile, by card and board."""


def _qualities(holdings: Array, boards: Array) -> Array:
    return FIGURES[holdings[:, 0], boards[:, 0] if boards.size else NO_BOARD, 0]


def _values(holdings: Any, boards: Any) -> Any:
    return hand_value(holdings[:, 0], boards[:, 0])


@kernel
def _show(table: Record, address: int) -> int:
    view, shown = table.spot, shown_cards_at(address)
    card, board = shown.holding[0], shown.board[0] if view.board_count else NO_BOARD
    view.betting.cards[0], view.board[0] = card, board
    view.quality, view.percentile = FIGURES[card, board, 0], FIGURES[card, board, 1]
    return 0


SHARED_CARDS = SharedCards(PACK, 1, (0, 1), _qualities, _values, _show)
