from arena import CALL, FOLD, RAISE, Action, BettingView, Bot, compiled


class Random(Bot):
    """Picks evenly among calling, the smallest raise where it may, and folding where there is a bet."""

    game = ("holdem", "brag", "draw", "leduc")

    @compiled
    def act(self, view: BettingView) -> Action:
        first = 0 if view.to_call else 1
        last = 2 if view.can_raise else 1
        return (FOLD, CALL, RAISE)[first + int(self.random() * (last - first + 1))]

    def policy(self, view: BettingView) -> list[float]:
        choices = [view.to_call > 0, True, view.can_raise]
        return [choice / sum(choices) for choice in choices]
