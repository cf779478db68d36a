from arena import CALL, FOLD, Action, Bot, HoldemView, Setting, compiled, raise_to


class PushOrFold(Bot):
    """Bets all that it may or gives up, pushing more hands as its stack gets shorter."""

    game = "holdem"
    nerve = Setting(6.0)  # with this many big blinds or fewer, heads-up, it pushes any hand

    @compiled
    def act(self, view: HoldemView) -> Action:
        at_risk = max(view.max_raise_to, view.bet + view.to_call) / view.big_blind
        share = min(self.nerve / max(at_risk, 1), 1) / (view.players_in - 1) ** 0.5
        if view.to_call > view.big_blind or view.street > 0:
            share /= 2
        if view.percentile >= 100 * (1 - share):
            return raise_to(view.max_raise_to) if view.can_raise else CALL
        return FOLD if view.to_call else CALL
