from arena import Action, BlackjackView, Bot, compiled

from ._plain import hit_below


class AssumeTen(Bot):
    """Takes the hole card for a ten: draws to match a standing dealer, and lets any other bust."""

    game = "blackjack"

    @compiled
    def act(self, view: BlackjackView) -> Action:
        if view.up <= 6:
            return hit_below(18 if view.soft else 12, view)
        # A ten under an ace would have ended the round.
        return hit_below(17 if view.up == 11 else view.up + 10, view)
