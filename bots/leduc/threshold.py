from arena import CALL, FOLD, RAISE, Action, Bot, Gene, LeducView, compiled


class Threshold(Bot):
    """In each round, raises above one quality and folds below another, but for an occasional bluff."""

    game = "leduc"
    raises_above = Gene(0, 100, default=60, size=2)
    folds_below = Gene(0, 100, default=25, size=2)
    bluffs = Gene(0, 1, default=0.1, size=2)

    @compiled
    def act(self, view: LeducView) -> Action:
        street = view.street
        if view.can_raise and view.quality > self.raises_above[street]:
            return RAISE
        if view.to_call:
            return FOLD if view.quality < self.folds_below[street] else CALL
        return RAISE if self.random() < self.bluffs[street] else CALL
