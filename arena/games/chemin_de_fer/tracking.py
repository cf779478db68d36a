"""Chemin de fer's decisions, by the role, the total and the player's third card."""

from typing import Any

from arena.compiling.kernel import Record, dual
from arena.games.banking.tracking import AGAINST, HELD, KIND, LEAST_BET, STAKE, BankingTracker, totals
from arena.games.chemin_de_fer.layout import PLAYING
from arena.games.choices import ANY, Holding


@dual
def _describe(table: Record, view: Any, note: Record) -> None:
    note.numbers[LEAST_BET] = view.min_bet
    if view._asked == PLAYING:
        note.numbers[KIND], note.numbers[HELD] = 1 + view.banking, 1 + view.total
        note.numbers[AGAINST] = 1 + view.face_up_value if view.banking else 0
        note.numbers[STAKE] = view.stake


class CheminTracker(BankingTracker):
    describe = _describe
    spots = ("when naming the stake", "as the player", "as the banker")
    held = (ANY, *totals("a total of", range(10)))
    against = (ANY, *totals("a third card of", range(10)), Holding("no third card"))
