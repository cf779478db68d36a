"""Leduc's hands, by the card held."""

from typing import Any

from arena.compiling.kernel import Record, dual
from arena.games.betting.tracking import BOARD, FIFTH, BettingTracker, describe_betting, packed
from arena.games.leduc.views import JACK
from arena.games.tracking import UNKNOWN


@dual
def _describe(table: Record, view: Any, note: Record) -> None:
    describe_betting(table, view, note)
    note.holding, note.numbers[BOARD] = view.cards[0].rank - JACK, packed(view.board)
    note.marks[FIFTH] = UNKNOWN  # three cards don't fall into fifths


class LeducTracker(BettingTracker):
    describe = _describe
    street_count = 2
    has_two_blinds = has_open_sizes = False
    holdings = ("jack", "queen", "king")
