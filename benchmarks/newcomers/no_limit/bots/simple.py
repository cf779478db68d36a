from arena import CALL, FOLD, Action, Bot, Gene, HoldemView, compiled, raise_to


class Simple(Bot):
    """Bets a share of the pot with good hands, and wants a better hand for a bigger call."""

    game = "holdem"
    plays_above = Gene(30, 90, default=57)
    stays_above = Gene(30, 100, default=68)
    raise_margin = Gene(0, 30, default=10)
    caution = Gene(0, 50, default=22)
    size = Gene(0.25, 2, default=0.75)

    @compiled
    def act(self, view: HoldemView) -> Action:
        needed = self.plays_above if view.street == 0 else self.stays_above
        needed += self.caution * view.to_call / max(view.stack, 1)
        if view.can_raise and view.quality > needed + self.raise_margin:
            return raise_to(view.bet + view.to_call + self.size * (view.pot + view.to_call))
        return CALL if view.to_call == 0 or view.quality > needed else FOLD
