from arena import HEADS, TAILS, Action, Bot, Gene, PenniesView, compiled


class Habits(Bot):
    """The genome: its chance of keeping its side, by how the last play went and whether it kept it then.

    By default it has loose habits, as a person might: it sticks with a winner, but not for long.
    """

    game = "pennies"
    after_win = Gene(0, 1, default=(0.85, 0.6), size=2)  # having changed sides, and having kept its side
    after_loss = Gene(0, 1, default=(0.35, 0.15), size=2)

    @compiled
    def act(self, view: PenniesView) -> Action:
        picks = view.picks
        if len(picks) < 2:
            return HEADS if self.random() < 0.5 else TAILS
        won = picks[-1] == view.beats(view.opponent_picks[-1])
        chances = self.after_win if won else self.after_loss
        if self.random() < chances[int(picks[-1] == picks[-2])]:
            return picks[-1]
        return TAILS if picks[-1] == HEADS else HEADS
