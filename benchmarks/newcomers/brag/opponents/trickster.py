from arena import CALL, FOLD, LOOK, SEE, Action, Bot, BragView, compiled, raise_to


class Trickster(Bot):
    """Raises early on rubbish, and only calls with its best hands until late."""

    game = "brag"

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        if view.percentile > 86:
            return raise_to(view.max_raise_to) if view.can_raise and view.round >= 4 else CALL
        if view.percentile < 35 and view.round <= 2 and self.random() < 0.6:
            return raise_to(view.to_call + 2)
        if view.percentile < 64:
            return FOLD
        return SEE if view.can_see else CALL
