from arena import CALL, FOLD, Action, Bot, HoldemView, compiled, raise_to


class Rock(Bot):
    """Plays only premium hands, and puts in big money only with a near lock."""

    game = "holdem"

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.street == 0:
            if view.percentile > 97:
                return raise_to(3 * (view.bet + view.to_call))
            cheap = view.to_call <= 4 * view.big_blind
            return CALL if view.to_call == 0 or (cheap and view.percentile > 89) else FOLD
        if view.quality > (80 if view.to_call == 0 else 95):
            return raise_to(view.bet + view.to_call + 0.7 * (view.pot + view.to_call))
        return CALL if view.to_call == 0 or view.quality > 83 else FOLD
