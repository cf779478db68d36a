from arena import CALL, FOLD, LOOK, SEE, Action, Bot, BragView, compiled, raise_to


class Maniac(Bot):
    """Drives the stake up blind, and keeps raising on modest hands once it has looked."""

    game = "brag"

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            if view.round > 2:
                return LOOK
            return raise_to(view.to_call + 1) if self.random() < 0.7 else CALL
        if view.percentile < 50 and self.random() < 0.55:
            return FOLD
        if view.can_see and view.round > 5 and view.percentile < 88:
            return SEE
        return raise_to(view.to_call + 3) if view.percentile > 74 or self.random() < 0.4 else CALL
