"""The two sides of a penny."""

from arena.games.actions import Action, action_kind

PICKS_HEADS = action_kind("HEADS", 32)
PICKS_TAILS = action_kind("TAILS", 33)

HEADS = Action(PICKS_HEADS)
"""A pick in pennies."""
TAILS = Action(PICKS_TAILS)
"""The other pick."""
