from arena import CALL, FOLD, RAISE, Action, Bot, HoldemView, Tree, compiled


class DecisionTree(Bot):
    """Plays by a rule whose shape evolves as well as its numbers, and which prints as Python."""

    game = "holdem"
    rule = Tree(
        {
            "quality": (0, 100),
            "street": range(4),
            "position": range(2),
            "to_call": range(5),
            "pot": range(3, 40),
        },
        [FOLD, CALL, RAISE],
        default="""
            if view.quality > 65:
                return RAISE
            if view.quality > 45 or view.to_call == 0:
                return CALL
            return FOLD
        """,
    )

    @compiled
    def act(self, view: HoldemView) -> Action:
        return self.rule(view)
