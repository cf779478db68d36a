from arena import HIT, STAND, THROW_REST, Action, Bot, Gene, PontoonView, bet


class Starter(Bot):
    """Draws below a total, as a player and as the dealer."""

    game = "pontoon"
    stands_from = Gene.integer(12, 21, default=16)  # a number that `arena evolve` can tune

    def act(self, view: PontoonView) -> Action:
        if view.decision == "bet":  # only where the limits leave a choice
            return bet(view.min_bet)
        if view.decision == "throw":  # only where the table allows stacking
            return THROW_REST
        # view.banking says whether one is the dealer. print(view) tells the whole spot.
        return HIT if view.can_hit and view.total < self.stands_from else STAND
