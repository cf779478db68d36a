from arena import (
    DECLINE,
    DOUBLE,
    HIT,
    INSURE,
    SPLIT,
    STAND,
    SURRENDER,
    Action,
    BlackjackView,
    Bot,
    bet,
    compiled,
)


class Random(Bot):
    """Bets the minimum, and picks evenly among the plays that are allowed."""

    game = "blackjack"

    @compiled
    def act(self, view: BlackjackView) -> Action:
        if view.decision == "bet":
            return bet(view.min_bet)
        if view.decision == "insurance":
            return INSURE if self.random() < 0.5 else DECLINE
        allowed = (True, view.can_hit, view.can_double, view.can_split, view.can_surrender)
        while True:
            choice = int(self.random() * len(allowed))
            if allowed[choice]:
                return (STAND, HIT, DOUBLE, SPLIT, SURRENDER)[choice]
