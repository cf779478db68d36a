from arena import CALL, FOLD, Action, Bot, Gene, HoldemView, Setting, compiled, raise_to

STREETS = ("preflop", "flop", "turn", "river")


class SizedThreshold(Bot):
    """A threshold player that sizes its bets by the pot, and wants a better hand to face a larger bet."""

    game = "holdem"
    thresholds = Gene(0, 100, default=50, size=STREETS)
    sizes = Gene(0, 2, default=0.7, size=STREETS)  # each street's raise, in pots
    respect = Gene(0, 100, default=50)  # the quality added to a threshold by the price of a call
    band = Setting(5.0)

    @compiled
    def act(self, view: HoldemView) -> Action:
        pot_after_call = view.pot + view.to_call
        margin = view.quality - self.thresholds[view.street] - self.respect * view.to_call / pot_after_call
        if margin > self.band and view.can_raise:
            total = view.bet + view.to_call + self.sizes[view.street] * pot_after_call
            return raise_to(min(max(total, view.min_raise_to), view.max_raise_to))
        return CALL if margin >= -self.band or view.to_call == 0 else FOLD
