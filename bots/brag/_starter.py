from arena import CALL, FOLD, LOOK, Action, Bot, BragView, Gene


class Starter(Bot):
    """Stays with a good hand, and wants a better one with each round."""

    game = "brag"
    nerve = Gene(0, 100, default=60)  # a number that `arena evolve` can tune

    def act(self, view: BragView) -> Action:
        if view.blind:  # only under the traditional rules
            return LOOK
        # percentile is the hand's place, 0 to 100, among all hands. print(view) tells the whole spot.
        if view.percentile > min(self.nerve + 10 * (view.round - 1), 97):
            return CALL
        return FOLD
