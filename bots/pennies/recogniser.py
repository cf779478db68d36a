from arena import (
    HEADS,
    TAILS,
    Action,
    Bot,
    Patterns,
    PenniesResult,
    PenniesView,
    compiled,
    observe_symbol,
    predict_symbol,
)

TOSS_UP = 0.01
"""A chance this near to even tells too little to be worth becoming predictable for."""


class Recogniser(Bot):
    """Learns what the opponent picks after each run of plays, and picks what beats the likelier side."""

    game = "pennies"
    picks_heads = Patterns()

    @compiled
    def act(self, view: PenniesView) -> Action:
        chance = predict_symbol(self.picks_heads, True)
        expects_heads = self.random() < 0.5 if abs(chance - 0.5) < TOSS_UP else chance > 0.5
        return view.beats(HEADS if expects_heads else TAILS)

    @compiled
    def hand_over(self, result: PenniesResult) -> None:
        observe_symbol(self.picks_heads, result.opponent_pick == HEADS, result.pick == HEADS)
