from arena import CALL, FOLD, Action, BettingView, Bot, compiled


class Folder(Bot):
    """Checks when that is free, and otherwise folds."""

    game = ("holdem", "brag", "draw", "leduc")

    @compiled
    def act(self, view: BettingView) -> Action:
        return FOLD if view.to_call else CALL
