from arena import CALL, FOLD, LOOK, SEE, Action, Bot, BragView, compiled, raise_to


class Regular(Bot):
    """Plays cheap rounds blind, then tightens as the stake climbs, and never bluffs."""

    game = "brag"

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return CALL if view.round <= 2 and view.stake <= 3 else LOOK
        needed = 52 + 2 * view.stake + 4 * (view.players_in - 2)
        if view.percentile < needed:
            return FOLD
        if view.can_see and view.percentile < (88 if view.round < 6 else 96):
            return SEE
        return raise_to(view.to_call + 2) if view.percentile > 89 else CALL
