from arena import HEADS, TAILS, Action, Bot, PenniesView, Setting, compiled


class Coin(Bot):
    """Tosses a coin. While that is fair, nobody can beat it, and it beats nobody."""

    game = "pennies"
    heads = Setting(0.5)

    @compiled
    def act(self, view: PenniesView) -> Action:
        return HEADS if self.random() < self.heads else TAILS

    def policy(self, view: PenniesView) -> tuple[float, float]:
        heads = min(max(self.heads, 0), 1)
        return heads, 1 - heads
