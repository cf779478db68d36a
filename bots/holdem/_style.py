"""What the four hand-written styles share."""

from arena import CALL, FOLD, RAISE, Action, Bot, HoldemView, Setting, compiled, raise_to


@compiled
def bet_pots(view: HoldemView, pots: float) -> Action:
    """Raises by a share of the pot, as nearly as the rules allow."""
    total = view.bet + view.to_call + pots * (view.pot + view.to_call)
    return raise_to(min(max(total, view.min_raise_to), view.max_raise_to))


class Style(Bot):
    """Judges its hand against those of the players still in, and respects each raise."""

    game = "holdem"
    plays = Setting(0.5)  # the share of hands that it would play heads-up before the flop
    raises = Setting(0.2)  # the share that it would raise
    bluffs = Setting(0.0)  # how often it bets a weak hand that was checked to it
    size = Setting(0.7)  # its raises, in pots

    @compiled
    def act(self, view: HoldemView) -> Action:
        better = self.share_of_better_hands(view)
        if view.can_raise and better < self.raises:
            return bet_pots(view, self.size)
        if view.to_call:
            price = view.to_call / (view.pot + view.to_call)
            return CALL if better < self.plays * (1.5 - 2 * price) else FOLD
        if view.can_raise and view.street > 0 and self.random() < self.bluffs / (view.players_in - 1):
            return bet_pots(view, self.size)
        return CALL

    @compiled
    def share_of_better_hands(self, view: HoldemView) -> float:
        """Each raise by another player is taken to rule out the weaker part of what he might hold."""
        better = (1 - view.percentile / 100) * (view.players_in - 1) ** 0.5
        for move in view.actions:
            if move.action == RAISE and move.seat != view.seat:
                better *= 1.7 if move.street == view.street else 1.2
        return float(better)
