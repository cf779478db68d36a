"""The duel's decisions, by one's total and what the opponent shows."""

from typing import Any

from arena.compiling.kernel import Record, dual
from arena.games.banking.tracking import AGAINST, HELD, KIND, BankingTracker, totals
from arena.games.choices import Holding

_HIGHEST = 21
_STEP = 5


@dual
def _describe(table: Record, view: Any, note: Record) -> None:
    note.numbers[KIND], note.numbers[HELD] = view.opponent_stood, min(view.total, _HIGHEST + 1)
    note.numbers[AGAINST] = min(view.opponent_total, _HIGHEST) // _STEP


class DuelTracker(BankingTracker):
    describe = _describe
    spots = ("while the opponent may still draw", "once the opponent has stood")
    held = (*totals("a total of", range(_HIGHEST + 1)), Holding(f"a total over {_HIGHEST}"))
    against = (
        *(Holding("a shown", str(low), str(low + _STEP - 1)) for low in range(0, 20, _STEP)),
        Holding("a shown 20 or more"),
    )
