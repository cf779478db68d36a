"""The play that the simplest bots share."""

from arena import DECLINE, HIT, STAND, Action, BlackjackView, bet, compiled


@compiled
def hit_below(total: int, view: BlackjackView) -> Action:
    """Bets the minimum, and never insures, doubles, splits or surrenders."""
    if view.decision == "play":
        return HIT if view.can_hit and view.total < total else STAND
    return bet(view.min_bet) if view.decision == "bet" else DECLINE
