from arena import CALL, FOLD, Action, Bot, HoldemView, compiled, raise_to


class Station(Bot):
    """Limps in with most hands, calls down with any pair, and bets only monsters."""

    game = "holdem"

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.quality > 92:
            return raise_to(view.bet + view.to_call + 0.5 * view.pot)
        needed = 43 if view.street == 0 else 38 + 4 * view.street
        if view.to_call > 20 * view.big_blind:
            needed += 16
        return CALL if view.to_call == 0 or view.quality > needed else FOLD
