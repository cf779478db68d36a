"""Draw poker's hands, by what was dealt and by how many cards were drawn."""

from typing import Any

from arena.cards.poker import CLASS_SHIFT, CLASSES
from arena.compiling.kernel import Record, dual
from arena.games.betting.tracking import OWN_MARK, BettingTracker, describe_betting
from arena.games.draw.exchange import NO_PROSPECT, PROSPECTS
from arena.games.draw.layout import NOT_DRAWN
from arena.games.tracking import NotedHands, Split

_DRAWS = ("never drew", "stood pat", "drew one", "drew two", "drew three")


@dual
def _describe(table: Record, view: Any, note: Record) -> None:
    describe_betting(table, view, note)
    has_prospect = view._prospect != NO_PROSPECT
    note.holding = view._prospect if has_prospect else len(PROSPECTS) + (view._value >> CLASS_SHIFT)
    note.marks[OWN_MARK] = view.drawn[view.seat] - NOT_DRAWN


class DrawTracker(BettingTracker):
    describe = _describe
    street_count = 2
    holdings = (*PROSPECTS, *CLASSES)

    def splits(self, hands: NotedHands) -> list[Split]:
        drawn = Split("exchange", _DRAWS, hands.ends["marks"][:, OWN_MARK], [0, 1, 1, 1, 1])
        return [*super().splits(hands), drawn]
