"""The benchmarks' bot, as people write one: it reads its cards, and folds, calls or raises."""

from arena import CALL, FOLD, RAISE, Action, Bot, HoldemView, Setting, compiled


class Plain(Bot):
    low = Setting(45.0)
    high = Setting(75.0)

    def act(self, view: HoldemView) -> Action:
        if view.quality > self.high and view.can_raise:
            return RAISE
        return CALL if view.quality > self.low or view.to_call == 0 else FOLD


class Compiled(Plain):
    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.quality > self.high and view.can_raise:
            return RAISE
        return CALL if view.quality > self.low or view.to_call == 0 else FOLD
