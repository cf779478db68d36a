from arena import Action, BlackjackView, Bot, compiled

from ._plain import hit_below


class NeverBust(Bot):
    """Stands on hard 12 and on soft 18."""

    game = "blackjack"

    @compiled
    def act(self, view: BlackjackView) -> Action:
        return hit_below(18 if view.soft else 12, view)
