from arena import HIT, STAND, Action, Bot, DuelView, Gene


class Starter(Bot):
    """Draws below a total, whatever the opponent shows."""

    game = "duel"
    stands_from = Gene.integer(11, 20, default=15)  # a number that `arena evolve` can tune

    def act(self, view: DuelView) -> Action:
        # view.opponent_total is what the opponent shows beside one hidden card. print(view) tells the rest.
        return HIT if view.total < self.stands_from else STAND
