from arena import DECLINE, DOUBLE, HIT, STAND, Action, BlackjackView, Bot, Gene, bet

HI_LO = (1, 1, 1, 1, 1, 0, 0, 0, -1, -1)  # what 2, 3, ... 10 and an ace count


class Starter(Bot):
    """Counts cards, bets more from a rich shoe, and stands early against a weak card."""

    game = "blackjack"
    rich = Gene(0, 6, default=2)  # a number that `arena evolve` can tune

    def act(self, view: BlackjackView) -> Action:
        if view.decision == "bet":
            return bet(view.min_bet * (4 if view.true_count(HI_LO) >= self.rich else 1))
        if view.decision == "insurance":
            return DECLINE
        # up is the dealer's card, 2 to 11. print(view) tells the whole spot.
        if view.can_double and view.total in (10, 11) and view.up < view.total:
            return DOUBLE
        stand_on = 18 if view.soft else 12 if view.up <= 6 else 17
        return HIT if view.can_hit and view.total < stand_on else STAND
