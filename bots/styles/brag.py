from arena import CALL, FOLD, LOOK, RAISE, SEE, Action, Bot, BragView, Gene, compiled, raise_to


class BragStyle(Bot):
    """A flawed player. Its genes are drawn evenly, and a habit that few players have is raised to a power."""

    game = "brag"
    blindness = Gene(0, 1.7, default=0.5)  # it stays blind for this many rounds, to the fifth power
    blind_nerve = Gene(0, 2, default=0.3)  # its chance of staying blind after a raise
    blind_raising = Gene(0, 0.9, default=0.1)
    staying = Gene(0.35, 1.1, default=0.6)
    respect = Gene(-0.5, 0.7, default=0.3)  # how much worse its hand seems for each bet after looking
    raise_fear = Gene(-0.5, 1.5, default=0.5)  # and for each raise. Below 0, it pays no heed
    crowd_fear = Gene(0, 0.8, default=0.4)
    aggression = Gene(0, 1.1, default=0.4)
    bluffing = Gene(0, 0.85, default=0.3)
    seeing = Gene(-0.3, 1.2, default=0.6)  # the share of the hands that it stays with, that it sees with
    size = Gene(0, 1, default=0.5)  # from the least raise to the limit

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return self.unseen(view)
        better, played = self.share_of_better_hands(view), self.staying**2
        is_bluff = better >= played and self.random() < self.bluffing**4
        if view.can_raise and (better < played * self.aggression**2 or (is_bluff and self.random() < 0.5)):
            return self.raise_by(view)
        if better >= played:
            return CALL if is_bluff else FOLD
        return SEE if view.can_see and better > played * (1 - self.seeing) else CALL

    @compiled
    def unseen(self, view: BragView) -> Action:
        is_raised = False
        for move in view.actions:
            is_raised |= move.action == RAISE and move.seat != view.seat
        if view.round > self.blindness**5 or (is_raised and self.random() > self.blind_nerve):
            return LOOK
        return self.raise_by(view) if view.can_raise and self.random() < self.blind_raising**4 else CALL

    @compiled
    def share_of_better_hands(self, view: BragView) -> float:
        better = (1 - view.percentile / 100) * (view.players_in - 1) ** self.crowd_fear
        for move in view.actions:
            if (
                move.paid
                and move.seat != view.seat
                and not (view.folded[move.seat] or view.is_blind(move.seat))
            ):
                better *= 1 + max(self.raise_fear if move.action == RAISE else self.respect, 0)
        return float(better)

    @compiled
    def raise_by(self, view: BragView) -> Action:
        return raise_to(view.min_raise_to + self.size * (view.max_raise_to - view.min_raise_to))
