"""Hold'em's hands, by the 13 by 13 grid and in a tracker's usual words."""

from typing import Any

from arena.compiling.kernel import Record, dual
from arena.games.actions import KIND_BITS
from arena.games.betting.tracking import BOARD, BettingTracker, describe_betting, packed
from arena.games.holdem.buckets import starting_hand
from arena.games.holdem.views import HoldemView
from arena.games.tracking import DECISION
from arena.games.variants.tracking import USUAL, VariantTracker, note_usual_choice

_RANKS = HoldemView._GRID


@dual
def _describe(table: Record, view: Any, note: Record) -> None:
    describe_betting(table, view, note)
    note.holding, note.numbers[BOARD] = starting_hand(view.cards[0], view.cards[1]), packed(view.board)


def _name(row: int, column: int) -> str:
    suits = "" if row == column else "s" if row < column else "o"
    return _RANKS[min(row, column)] + _RANKS[max(row, column)] + suits


class HoldemTracker(BettingTracker):
    describe = _describe
    holdings = tuple(_name(row, column) for row in range(len(_RANKS)) for column in range(len(_RANKS)))
    grid = _RANKS, _RANKS
    first_round = ("VPIP", "PFR", "three-bets")


@dual
def _describe_variant(table: Record, view: Any, note: Record) -> None:
    describe_betting(table, view, note)
    note.numbers[BOARD] = packed(view.board)
    note_usual_choice(table, view, note)
    if note.kind == DECISION and len(view.usual_discards):
        note.marks[USUAL] = -(view.discard(view.usual_discards).code >> KIND_BITS)


class HoldemVariantTracker(VariantTracker):
    describe = _describe_variant
    first_round = HoldemTracker.first_round
