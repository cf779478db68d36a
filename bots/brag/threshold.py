from arena import CALL, FOLD, LOOK, RAISE, SEE, Action, Bot, BragView, Gene, Setting, compiled


class Threshold(Bot):
    """Raises above a threshold, drops below it, and stays or sees when near it.

    It has a threshold for each of the first three rounds, and one for all later rounds.
    """

    game = "brag"
    thresholds = Gene(0, 100, default=[60, 70, 80, 85], size=("round 1", "round 2", "round 3", "later"))
    band = Setting(5.0)
    by_percentile = Setting(False)

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        strength = view.percentile if self.by_percentile else view.quality
        margin = strength - self.thresholds[min(view.street, 3)]
        if margin < -self.band:
            return FOLD
        if margin > self.band:
            return RAISE if view.can_raise else CALL
        return SEE if view.can_see else CALL
