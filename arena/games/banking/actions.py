"""The actions of blackjack, some of which the other banking games share."""

from arena.compiling.kernel import dual
from arena.games.actions import Action, action_kind, action_with_amount

HITS = action_kind("HIT", 16)
STANDS = action_kind("STAND", 17)
DOUBLES = action_kind("DOUBLE", 18)
SPLITS = action_kind("SPLIT", 19)
SURRENDERS = action_kind("SURRENDER", 20)
INSURES = action_kind("INSURE", 21)
DECLINES = action_kind("DECLINE", 22)
BETS = action_kind("bet", 23, takes_amount=True)
SITS_OUT = action_kind("SIT_OUT", 24)

HIT = Action(HITS)
"""Takes another card."""
STAND = Action(STANDS)
"""Takes no more cards."""
DOUBLE = Action(DOUBLES)
"""Doubles the hand's bet, and takes exactly one more card."""
SPLIT = Action(SPLITS)
"""Makes two hands of a pair, each with the same bet."""
SURRENDER = Action(SURRENDERS)
"""Gives up the hand for half its bet."""
INSURE = Action(INSURES)
"""Bets half as much again, at 2:1, that the dealer has a natural. With a natural, this is even money."""
DECLINE = Action(DECLINES)
"""Takes no insurance."""
SIT_OUT = Action(SITS_OUT)
"""Makes no bet, and watches the round."""


@dual
def bet(amount: float) -> Action:
    """Bets this much, rounded down and clamped to the table's limits and one's money."""
    return action_with_amount(BETS, amount)
