from arena import CALL, FOLD, LOOK, RAISE, SEE, Action, Bot, BragView, Gene, compiled


class Simple(Bot):
    """Plays blind for a while, and then drops, stays, sees or raises by its hand alone."""

    game = "brag"
    blind_rounds = Gene.integer(0, 10, default=1)
    stays_above = Gene(0, 100, default=60)
    per_round = Gene(0, 10, default=3)
    sees_below = Gene(0, 100, default=85)
    raises_above = Gene(0, 100, default=92)

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return CALL if view.round <= self.blind_rounds else LOOK
        if view.quality < self.stays_above + self.per_round * (view.round - 1):
            return FOLD
        if view.can_raise and view.quality > self.raises_above:
            return RAISE
        return SEE if view.can_see and view.quality < self.sees_below else CALL
