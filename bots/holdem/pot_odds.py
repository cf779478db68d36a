from arena import CALL, FOLD, Action, Bot, HoldemView, Setting, compiled

from ._style import bet_pots


class PotOdds(Bot):
    """Calls when its chance of winning is worth the price, and bets when it is well ahead."""

    game = "holdem"
    discount = Setting(1.5)  # how many random hands a bettor's is worth

    @compiled
    def act(self, view: HoldemView) -> Action:
        rivals = view.players_in - 1 + (self.discount - 1 if view.to_call else 0)
        chance = (view.quality / 100) ** rivals
        if view.can_raise and chance > 1.3 / view.players_in:
            return bet_pots(view, chance)
        return CALL if chance >= view.to_call / (view.pot + view.to_call) else FOLD
