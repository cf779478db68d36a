"""The actions that pontoon adds to blackjack's, for a table that allows stacking."""

from arena.compiling.kernel import dual
from arena.games.actions import Action, action_kind, action_with_amount

THROWS_CARD = action_kind("throw_in", 34, takes_amount=True)
THROWS_REST = action_kind("THROW_REST", 35)

THROW_REST = Action(THROWS_REST)
"""Throws in all the cards that one still holds, lowest first."""


@dual
def throw_in(card: int) -> Action:
    """Throws in this card of one's own next. The same player is then asked again."""
    return action_with_amount(THROWS_CARD, int(card))
