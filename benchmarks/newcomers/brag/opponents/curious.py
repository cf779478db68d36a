from arena import CALL, FOLD, LOOK, RAISE, SEE, Action, Bot, BragView, compiled


class Curious(Bot):
    """Stays with any fair hand, and pays to see at the first chance, even with a winner."""

    game = "brag"

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return CALL if view.round == 1 and self.random() < 0.5 else LOOK
        if view.can_see and view.percentile > 40:
            return SEE
        if view.percentile > 93:
            return RAISE
        return CALL if view.percentile > min(48 + 4 * view.round, 76) else FOLD
