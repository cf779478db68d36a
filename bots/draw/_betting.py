"""What the betting so far says."""

from arena import RAISE, DrawView, compiled


@compiled
def bets_made(view: DrawView) -> int:
    """The bets and raises in this round."""
    count = 0
    for move in view.actions:
        if move.street == view.street and move.action == RAISE:
            count += 1
    return count
