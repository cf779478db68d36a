"""The README's first bot."""

from arena import CALL, FOLD, RAISE, Action, Bot, HoldemView


class Cautious(Bot):
    game = "holdem"

    def act(self, view: HoldemView) -> Action:
        if view.quality > 75 and view.can_raise:
            return RAISE
        return CALL if view.quality > 60 or view.to_call == 0 else FOLD
