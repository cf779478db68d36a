from arena import CALL, FOLD, RAISE, Action, Bot, HoldemView, compiled, raise_to


class Overbettor(Bot):
    """Min-raises its fair hands and overbets its great ones, so its size gives it away."""

    game = "holdem"

    @compiled
    def act(self, view: HoldemView) -> Action:
        great, fair = (69, 56) if view.street == 0 else (89, 62)
        if view.quality > great:
            return raise_to(view.bet + view.to_call + 2 * (view.pot + view.to_call))
        if view.quality > fair:
            if view.bet + view.to_call <= view.big_blind:
                return RAISE
            if view.to_call <= 8 * view.big_blind or view.quality > (fair + great) / 2:
                return CALL
        return CALL if view.to_call == 0 or (view.to_call <= view.big_blind and view.quality > 50) else FOLD
