from arena import CALL, FOLD, RAISE, Action, Bot, HoldemView, compiled


class Stealer(Bot):
    """Raises nearly every button and bets when checked to, but is timid out of position."""

    game = "holdem"

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.quality > (62 if view.street == 0 else 80):
            return RAISE
        if view.seat == view.button:
            if view.street == 0 and view.bet < view.big_blind:
                return RAISE if view.quality > 35 else FOLD
            if view.to_call == 0:
                return RAISE if view.street < 3 or view.quality > 62 else CALL
            return CALL if view.street == 0 or view.quality > 52 else FOLD
        return CALL if view.to_call == 0 or view.quality > (46 if view.street == 0 else 57) else FOLD
