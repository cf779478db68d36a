from arena import CALL, FOLD, RAISE, Action, Bot, HoldemView, compiled


class Trickster(Bot):
    """Bets its weak hands and checks its strong ones, which it raises late."""

    game = "holdem"

    @compiled
    def act(self, view: HoldemView) -> Action:
        strong = view.quality > (60 if view.street == 0 else 76)
        if view.to_call == 0:
            if strong:
                return RAISE if view.street == 3 else CALL
            return RAISE if view.quality < 42 and self.random() < 0.65 else CALL
        if strong:
            return RAISE if view.street >= 2 else CALL
        if view.street == 0 and view.bet < view.big_blind and view.quality < 45:
            return RAISE
        return CALL if view.quality > 44 else FOLD
