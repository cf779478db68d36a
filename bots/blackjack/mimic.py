from arena import Action, BlackjackView, Bot, compiled

from ._plain import hit_below


class Mimic(Bot):
    """Draws as this table's dealer must."""

    game = "blackjack"

    @compiled
    def act(self, view: BlackjackView) -> Action:
        return hit_below(18 if view.soft and view.hit_soft_17 else 17, view)
