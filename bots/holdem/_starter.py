from arena import CALL, FOLD, RAISE, Action, Bot, Gene, HoldemView


class Starter(Bot):
    """Stays with a good hand, and raises with a very good one."""

    game = "holdem"
    nerve = Gene(0, 100, default=50)  # a number that `arena evolve` can tune

    def act(self, view: HoldemView) -> Action:
        # quality is the chance, 0 to 100, of beating one random hand. print(view) tells the whole spot.
        if view.quality > self.nerve + 15 and view.can_raise:
            return RAISE
        if view.quality > self.nerve or view.to_call == 0:
            return CALL  # which also checks
        return FOLD
