from arena import CALL, FOLD, LOOK, Action, Bot, BragView, compiled


class Station(Bot):
    """Looks after a round, then pays on with any high card, never raising and never seeing."""

    game = "brag"

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return CALL if view.round == 1 else LOOK
        return CALL if view.percentile > (42 if view.stake <= 5 else 60) else FOLD
