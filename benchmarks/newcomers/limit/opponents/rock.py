from arena import CALL, FOLD, RAISE, Action, Bot, HoldemView, compiled


class Rock(Bot):
    """Waits for good cards, and raises only with the very best."""

    game = "holdem"

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.quality > (64 if view.street == 0 else 86):
            return RAISE
        if view.to_call == 0:
            return RAISE if view.street > 0 and view.quality > 74 else CALL
        return CALL if view.quality > (50 if view.street == 0 else 64) else FOLD
