from arena import HEADS, Action, Bot, PenniesView, compiled


class WinStayLoseShift(Bot):
    """Keeps its side after a win and changes it after a loss, which is to pick what would have won."""

    game = "pennies"

    @compiled
    def act(self, view: PenniesView) -> Action:
        return view.beats(view.opponent_picks[-1]) if len(view.opponent_picks) else HEADS
