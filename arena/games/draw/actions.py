"""The action that five-card draw adds to poker's."""

from arena.compiling.kernel import dual
from arena.games.actions import KIND_BITS, Action, action_kind

DISCARDS = action_kind("discard", 7, takes_amount=True)


@dual
def discarding(places: int) -> Action:
    """`places` has a bit for each card to be replaced, counting from the lowest in the hand."""
    return Action(DISCARDS | places << KIND_BITS)
