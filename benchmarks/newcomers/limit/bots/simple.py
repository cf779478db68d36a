from arena import CALL, FOLD, RAISE, Action, Bot, Gene, HoldemView, compiled


class Simple(Bot):
    """Raises good hands and calls with fair ones, with one standard before the flop and one after."""

    game = "holdem"
    raises_preflop = Gene(0, 100, default=55)
    calls_preflop = Gene(0, 100, default=40)
    raises_later = Gene(0, 100, default=72)
    calls_later = Gene(0, 100, default=48)
    bluffs = Gene(0, 1, default=0.1)

    @compiled
    def act(self, view: HoldemView) -> Action:
        raises = self.raises_preflop if view.street == 0 else self.raises_later
        calls = self.calls_preflop if view.street == 0 else self.calls_later
        if view.can_raise and view.quality > raises:
            return RAISE
        if view.to_call == 0:
            return RAISE if self.random() < self.bluffs else CALL
        return CALL if view.quality > calls else FOLD
