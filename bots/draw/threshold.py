from arena import CALL, FOLD, RAISE, Action, Bot, DrawView, Gene, Setting, compiled


class Threshold(Bot):
    """Makes the usual exchange. Before and after it, bets above a threshold and folds below it."""

    game = "draw"
    thresholds = Gene(0, 100, default=[65, 80], size=("before drawing", "after drawing"))
    band = Setting(10.0)

    @compiled
    def act(self, view: DrawView) -> Action:
        if view.decision == "exchange":
            return view.discard(view.usual_discards)
        margin = view.quality - self.thresholds[1 if view.exchanged else 0]
        if margin > self.band and view.can_raise:
            return RAISE
        return CALL if margin >= -self.band or view.to_call == 0 else FOLD
