from arena import CALL, FOLD, RAISE, Action, Bot, HoldemView, compiled


class Station(Bot):
    """Sees every flop, calls down with almost anything, and hardly ever raises."""

    game = "holdem"

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.quality > 90:
            return RAISE
        if view.to_call > 0 and view.street >= 2 and view.quality < 20:
            return FOLD
        return CALL
