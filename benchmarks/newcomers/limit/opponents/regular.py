from arena import CALL, FOLD, RAISE, Action, Bot, HoldemView, compiled


class Regular(Bot):
    """Plays a sound, aggressive game, but never bluffs late and can't fold a big pot."""

    game = "holdem"

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.street == 0:
            if view.quality > (45 if view.bet < view.big_blind else 59):
                return RAISE
            return CALL if view.to_call == 0 or view.quality > 36 else FOLD
        if view.to_call == 0:
            stab = view.street == 1 and self.random() < 0.5
            return RAISE if stab or view.quality > 62 else CALL
        if view.quality > 83:
            return RAISE
        return CALL if view.quality > 43 or view.pot >= 8 * view.big_blind else FOLD
