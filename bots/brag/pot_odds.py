from arena import CALL, FOLD, LOOK, Action, Bot, BragView, compiled

from ._bell import stays_by_pot_odds


class PotOdds(Bot):
    """Bell's second player: as position, but bolder for the money left by those who dropped."""

    game = "brag"

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        return CALL if stays_by_pot_odds(view) else FOLD
