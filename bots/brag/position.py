from arena import CALL, FOLD, LOOK, Action, Bot, BragView, compiled

from ._bell import stays_by_position


class Position(Bot):
    """Bell's first player: stays if its hand is likely to be the best of those who may yet bid."""

    game = "brag"

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        return CALL if stays_by_position(view) else FOLD
