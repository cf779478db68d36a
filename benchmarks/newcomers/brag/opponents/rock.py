from arena import CALL, FOLD, LOOK, RAISE, SEE, Action, Bot, BragView, compiled


class Rock(Bot):
    """Looks at once, drops anything short of a pair, and raises only with a run or better."""

    game = "brag"

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        if view.percentile > 96:
            return RAISE
        if view.percentile < (74 if view.stake <= 4 else 86):
            return FOLD
        return SEE if view.can_see and view.percentile < 91 else CALL
