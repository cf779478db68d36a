from arena import Action, BlackjackView, Bot, Setting, compiled

from ._plain import hit_below


class Simple(Bot):
    """Burke's simple strategy: hits below 17."""

    game = "blackjack"
    stands_from = Setting(17)

    @compiled
    def act(self, view: BlackjackView) -> Action:
        return hit_below(self.stands_from, view)
