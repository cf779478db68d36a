from arena import CALL, FOLD, LOOK, Action, Bot, BragView, compiled

from ._bell import stays_by_rounds


class Rounds(Bot):
    """Bell's third player: as pot-odds, but wanting a better hand with every round."""

    game = "brag"

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        return CALL if stays_by_rounds(view) else FOLD
