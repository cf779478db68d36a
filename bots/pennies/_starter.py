from arena import HEADS, TAILS, Action, Bot, Gene, PenniesView


class Starter(Bot):
    """Often expects the opponent to do the same again, and otherwise tosses its coin."""

    game = "pennies"
    trust = Gene(0, 1, default=0.5)  # a number that `arena evolve` can tune

    def act(self, view: PenniesView) -> Action:
        # opponent_picks is empty in the first play. print(view) tells the whole spot.
        if view.opponent_picks and self.random() < self.trust:
            return view.beats(view.opponent_picks[-1])
        return HEADS if self.random() < 0.5 else TAILS
