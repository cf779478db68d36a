from arena import CALL, FOLD, LOOK, SEE, Action, Bot, BragView, compiled, raise_to


class Stealer(Bot):
    """Jumps the stake when few are left and nobody has raised, and backs off if they stay."""

    game = "brag"

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        if view.percentile > 92:
            return raise_to(2 * view.to_call)
        late = view.players_in == 2 or view.seat == view.button
        if late and view.stake <= 2 and view.percentile > 25:
            return raise_to(6)
        if view.percentile < (62 if view.stake <= 2 else 77):
            return FOLD
        return SEE if view.can_see else CALL
