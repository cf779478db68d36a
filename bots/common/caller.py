from arena import CALL, Action, BettingView, Bot, compiled


class Caller(Bot):
    """Always checks or calls."""

    game = ("holdem", "brag", "draw", "leduc")

    @compiled
    def act(self, view: BettingView) -> Action:
        return CALL
