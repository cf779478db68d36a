from arena import CALL, FOLD, LOOK, Action, Bot, BragView, Setting, compiled

from ._bell import stays_by_rounds


class HabitualBluffer(Bot):
    """Plays as rounds does, with a human habit: it bluffs when it is ahead, and seldom when it isn't."""

    game = "brag"
    # The share of the hands that it would drop with which it stays.
    when_ahead = Setting(0.8)
    when_behind = Setting(0.05)

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        share = self.when_ahead if view.records[view.seat].winnings > 0 else self.when_behind
        return CALL if stays_by_rounds(view) or self.random() < share else FOLD
