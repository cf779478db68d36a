from arena import CALL, FOLD, RAISE, Action, Bot, Gene, HoldemView, Setting, compiled


class Threshold(Bot):
    """Ten Dyke's player: bets above each street's threshold, folds below it, and stays when near it."""

    game = "holdem"
    thresholds = Gene(0, 100, default=50, size=("preflop", "flop", "turn", "river"))
    band = Setting(5.0)
    check_when_free = Setting(True)
    by_percentile = Setting(False)

    @compiled
    def act(self, view: HoldemView) -> Action:
        strength = view.percentile if self.by_percentile else view.quality
        margin = strength - self.thresholds[view.street]
        if margin > self.band and view.can_raise:
            return RAISE
        if margin >= -self.band or (self.check_when_free and view.to_call == 0):
            return CALL
        return FOLD

    def __str__(self) -> str:
        streets = "Before the flop", "On the flop", "On the turn", "On the river"
        strength = "percentile" if self.by_percentile else "quality"
        lines = []
        for street, threshold in zip(streets, self.thresholds, strict=True):
            low, high = threshold - self.band, threshold + self.band
            folds = f"folds below a {strength} of {low:.0f}" if low > 0 else "never folds"
            bets = f"bets above {high:.0f}" if high < 100 else "never bets"
            lines.append(f"{street} it {folds}, and {bets}.")
        return "\n".join(lines)
