from arena import CALL, RAISE, Action, BettingView, Bot, compiled


class Raiser(Bot):
    """Makes the smallest raise whenever it may, and otherwise calls."""

    game = ("holdem", "brag", "draw", "leduc")

    @compiled
    def act(self, view: BettingView) -> Action:
        return RAISE if view.can_raise else CALL
