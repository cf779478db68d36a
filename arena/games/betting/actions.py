"""The actions of poker-like games."""

from arena.compiling.kernel import dual
from arena.games.actions import Action, action_kind, action_with_amount

FOLDS = action_kind("FOLD", 1)
CALLS = action_kind("CALL", 2)
RAISES = action_kind("RAISE", 3)
RAISES_TO = action_kind("raise_to", 4, takes_amount=True)

FOLD = Action(FOLDS)
CALL = Action(CALLS)
"""Calls, or checks where that is free."""
RAISE = Action(RAISES)
"""The smallest bet or raise."""


@dual
def raise_to(total: float) -> Action:
    """Bets or raises to this total for the betting round, rounded down and clamped to what is legal."""
    return action_with_amount(RAISES_TO, total)
