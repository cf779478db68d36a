from arena import CALL, FOLD, LOOK, Action, Bot, BragView, Gene, compiled


class Partner(Bot):
    """One half of the squeeze: two who keep bidding prevent a showdown, until a third player gives up.

    Give both the same `team`, since it doesn't matter which of them takes the pot.
    """

    game = "brag"
    patience = Gene.integer(0, 30, default=30)  # the rounds that it bids whatever it holds
    needs = Gene(0, 100, default=90)  # the percentile with which it goes on after them

    @compiled
    def act(self, view: BragView) -> Action:
        if view.round <= self.patience:
            return CALL
        if view.blind:
            return LOOK
        return CALL if view.percentile >= self.needs else FOLD
