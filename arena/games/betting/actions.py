"""The actions of poker-like games."""

from arena.compiling.kernel import dual
from arena.games.actions import Action, action_kind, action_with_amount

FOLDS = action_kind("FOLD", 1)
"""The code of FOLD."""
CALLS = action_kind("CALL", 2)
"""The code of CALL, which is what a game's rules are given."""
RAISES = action_kind("RAISE", 3)
"""The code of RAISE."""
RAISES_TO = action_kind("raise_to", 4, takes_amount=True)

FOLD = Action(FOLDS)
"""Gives up the hand, even where staying is free."""
CALL = Action(CALLS)
"""Calls, or checks where that is free."""
RAISE = Action(RAISES)
"""The smallest bet or raise."""


@dual
def raise_to(total: float) -> Action:
    """Bets or raises to this total for the betting round, rounded down and clamped to what is legal."""
    return action_with_amount(RAISES_TO, total)
