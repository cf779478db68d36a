from arena import CALL, FOLD, LOOK, SEE, Action, Bot, BragView, compiled, raise_to


class BlindMan(Bot):
    """Stays blind for as long as its nerve holds, and is then loath to leave the pot."""

    game = "brag"

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK if view.round > 6 or (view.stake >= 8 and self.random() < 0.4) else CALL
        if view.percentile > 91:
            return raise_to(2 * view.to_call)
        if view.percentile < 52:
            return FOLD
        return SEE if view.can_see else CALL
