"""Brag's hands, by their class, and by whether they were played blind."""

from typing import Any

import numpy as np

from arena.cards.brag import CLASS_SHIFT, CLASSES
from arena.compiling.kernel import Array, Record, dual
from arena.games.betting.tracking import (
    FIFTH,
    OWN_MARK,
    BettingTracker,
    describe_betting,
    fifth_of,
)
from arena.games.brag.actions import LOOKS, SEES
from arena.games.choices import Holding
from arena.games.tracking import Frequency, NotedHands, Split
from arena.games.variants.tracking import VariantTracker, note_usual_choice

_BLIND, _MAY_SEE = 1, 2


@dual
def _describe(table: Record, view: Any, note: Record) -> None:
    """The hand is read from the table, since a blind seat's view lacks it."""
    describe_betting(table, view, note)
    ranked = table.ranked[view.seat]
    note.holding, note.marks[FIFTH] = ranked.value >> CLASS_SHIFT, fifth_of(ranked.percentile)
    note.marks[OWN_MARK] = _BLIND * view.blind + _MAY_SEE * view.can_see


class BragTracker(BettingTracker):
    describe = _describe
    has_two_blinds = bets_until_the_end = False
    holdings = CLASSES

    def splits(self, hands: NotedHands) -> list[Split]:
        decisions = hands.decisions
        blind = (decisions["marks"][:, OWN_MARK] & _BLIND > 0) & (decisions["code"] != LOOKS)
        played_blind = (hands.count(blind) > 0).astype(int)
        return [
            *super().splits(hands),
            Split("blind", ["open", "played blind"], played_blind, by_play=True),
        ]

    def holdings_seen(self, decisions: Array) -> tuple[list[Holding], Array]:
        names, held = super().holdings_seen(decisions)
        is_blind = decisions["marks"][:, OWN_MARK] & _BLIND > 0
        return [*names, Holding("unseen cards")], np.where(is_blind, len(names), held)

    def actions_taken(self, decisions: Array) -> dict[str, Array]:
        codes = decisions["code"]
        return super().actions_taken(decisions) | {"sees": codes == SEES, "looks": codes == LOOKS}

    def frequencies(self, hands: NotedHands) -> list[Frequency]:
        may_see, sees = hands.decisions["marks"][:, OWN_MARK] & _MAY_SEE > 0, hands.decisions["code"] == SEES
        return [*super().frequencies(hands), hands.frequency("sees when it may", sees, may_see)]

    def bets_on(self, decisions: Array, street: int) -> Array:
        return super().bets_on(decisions, street) & (decisions["code"] != LOOKS)


@dual
def _describe_twist(table: Record, view: Any, note: Record) -> None:
    _describe(table, view, note)
    note_usual_choice(table, view, note)


class TwistedBragTracker(VariantTracker, BragTracker):
    describe = _describe_twist
