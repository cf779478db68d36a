from arena import CALL, FOLD, RAISE, Action, Bot, Gene, LeducView


class Starter(Bot):
    """Raises with a king or a pair, stays with a queen, and sometimes bluffs."""

    game = "leduc"
    bluffs = Gene(0, 1, default=0.1)  # a number that `arena evolve` can tune

    def act(self, view: LeducView) -> Action:
        # quality is the chance, 0 to 100, of beating a random card. print(view) tells the whole spot.
        if view.can_raise and (view.quality > 60 or self.random() < self.bluffs):
            return RAISE
        if view.quality > 40 or view.to_call == 0:
            return CALL  # which also checks
        return FOLD
