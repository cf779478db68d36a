from arena import CALL, FOLD, LOOK, Action, Bot, BragView, Setting, compiled

from ._bell import stays_by_position, stays_by_pot_odds, stays_by_rounds


class Bluffer(Bot):
    """Any of Bell's three players, staying at random with a share of the hands that it would drop."""

    game = "brag"
    plays_like = Setting("rounds", options=["position", "pot-odds", "rounds"])
    share = Setting(0.1)

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        return CALL if self.would_stay(view) or self.random() < self.share else FOLD

    @compiled
    def would_stay(self, view: BragView) -> bool:
        if self.plays_like == "position":
            return stays_by_position(view)
        if self.plays_like == "pot-odds":
            return stays_by_pot_odds(view)
        return stays_by_rounds(view)
