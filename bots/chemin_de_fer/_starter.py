from arena import HIT, STAND, Action, Bot, CheminView, Gene, bet


class Starter(Bot):
    """As the player, draws on 5. As the banker, draws below a total, whatever it is shown."""

    game = "chemin-de-fer"
    stands_from = Gene.integer(0, 8, default=6)  # a number that `arena evolve` can tune

    def act(self, view: CheminView) -> Action:
        if view.decision == "bet":  # only where the limits leave the banker a choice
            return bet(view.max_bet)
        if not view.banking:  # the player must draw on 0 to 4, and must stand on 6 and 7
            return HIT if view.total <= 5 else STAND
        # view.face_up_value is the player's third card, or 10 for none. print(view) tells the rest.
        return HIT if view.total < self.stands_from else STAND
