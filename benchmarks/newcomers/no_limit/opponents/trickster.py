from arena import CALL, FOLD, Action, Bot, HoldemView, compiled, raise_to


class Trickster(Bot):
    """Bets its weak hands and checks its strong ones, which it raises late."""

    game = "holdem"

    @compiled
    def act(self, view: HoldemView) -> Action:
        bet = raise_to(view.bet + view.to_call + 0.75 * (view.pot + view.to_call))
        if view.street == 0:
            if view.to_call <= view.big_blind and 55 < view.percentile < 78:
                return bet
            needed = 72 if view.to_call <= 6 * view.big_blind else 94
            return CALL if view.to_call == 0 or view.percentile > needed else FOLD
        if view.quality > 87:
            return bet if view.street == 3 or (view.street == 2 and view.to_call > 0) else CALL
        if view.to_call == 0:
            return bet if view.quality < 48 and self.random() < 0.6 else CALL
        return CALL if view.quality > 69 else FOLD
