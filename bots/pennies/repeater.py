from arena import HEADS, TAILS, Action, Bot, PenniesView, Setting, compiled


class Repeater(Bot):
    """Repeats a pattern of heads and tails, whatever happens."""

    game = "pennies"
    pattern = Setting("HHTHT")

    @compiled
    def act(self, view: PenniesView) -> Action:
        letter = self.pattern[view.hand % len(self.pattern)]
        if letter not in "HhTt":
            raise ValueError("a pattern is made of the letters H and T, as in HHT")
        return HEADS if letter in "Hh" else TAILS
