"""Draw poker's hands, by what was dealt and by how many cards were drawn."""

from typing import Any

import numpy as np

from arena.cards.poker import CLASS_SHIFT, CLASSES
from arena.compiling.kernel import Array, Record, dual
from arena.games.actions import KIND_BITS, SAFE
from arena.games.betting.tracking import OWN_MARK, BettingTracker, describe_betting
from arena.games.betting.views import EXCHANGING, FACINGS
from arena.games.choices import Holding
from arena.games.draw.exchange import NO_PROSPECT, PROSPECTS
from arena.games.draw.layout import NOT_DRAWN
from arena.games.tracking import NotedHands, Split

_DRAWS = ("never drew", "stood pat", "drew one", "drew two", "drew three")
_DRAWING = ("stands pat", "draws one", "draws two", "draws three")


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
        drawn = Split("exchange", _DRAWS, hands.ends["marks"][:, OWN_MARK], by_play=True)
        return [*super().splits(hands), drawn]

    def holdings_seen(self, decisions: Array) -> tuple[list[Holding], Array]:
        """In the exchange, what counts is the kind of hand."""
        names, held = super().holdings_seen(decisions)
        held = np.where(_exchanges(decisions), len(names) + decisions["holding"], held)
        return [*names, *map(Holding, self.holdings)], held

    def actions_taken(self, decisions: Array) -> dict[str, Array]:
        drew = _exchanges(decisions) & (decisions["code"] != SAFE)
        cards = np.bitwise_count(decisions["code"] >> KIND_BITS)
        draws = {words: drew & (cards == count) for count, words in enumerate(_DRAWING)}
        return super().actions_taken(decisions) | draws


def _exchanges(decisions: Array) -> Array:
    return decisions["spot"] % len(FACINGS) == EXCHANGING
