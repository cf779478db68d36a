from arena import CALL, FOLD, RAISE, Action, Bot, HoldemView, compiled


class Maniac(Bot):
    """Bets and raises most hands, and gives up only late with nothing."""

    game = "holdem"

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.quality > 58:
            return RAISE
        if view.to_call == 0:
            return RAISE if self.random() < 0.85 else CALL
        if view.street >= 2 and view.quality < 25 and self.random() < 0.6:
            return FOLD
        return RAISE if self.random() < 0.4 else CALL
