"""Pontoon's decisions, by the role and the total."""

from typing import Any

from arena.compiling.kernel import Record, dual
from arena.games.banking.tracking import HELD, KIND, LEAST_BET, STAKE, BankingTracker, totals
from arena.games.choices import ANY
from arena.games.pontoon.layout import PLAYING

_BANKING = 3
"""The spot that follows the view's three kinds of decision."""
_HIGHEST = 21


@dual
def _describe(table: Record, view: Any, note: Record) -> None:
    note.numbers[KIND], note.numbers[LEAST_BET] = view._asked, view.min_bet
    note.numbers[STAKE] = view.bets[view.seat]
    if view._asked == PLAYING:
        note.numbers[HELD] = min(view.total, _HIGHEST) + _HIGHEST * view.soft
        if view.banking:
            note.numbers[KIND], note.numbers[STAKE] = _BANKING, 0
            for seat in range(view.seats):
                note.numbers[STAKE] += view.bets[seat] * view.live_hands[seat]


class PontoonTracker(BankingTracker):
    describe = _describe
    spots = ("when betting", "as a player", "when throwing in", "as the dealer")
    held = (ANY, *totals("hard", range(1, _HIGHEST + 1)), *totals("soft", range(1, _HIGHEST + 1)))
