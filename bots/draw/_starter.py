from arena import CALL, FOLD, RAISE, Action, Bot, DrawView, Gene


class Starter(Bot):
    """Draws by the book, stays with a good hand, and raises with a very good one."""

    game = "draw"
    nerve = Gene(0, 100, default=55)  # a number that `arena evolve` can tune

    def act(self, view: DrawView) -> Action:
        if view.decision == "exchange":
            return view.discard(view.usual_discards)  # or any three or fewer of view.cards
        # quality is the chance, 0 to 100, of beating one random hand. print(view) tells the whole spot.
        if view.quality > self.nerve + 20 and view.can_raise:
            return RAISE
        if view.quality > self.nerve or view.to_call == 0:
            return CALL  # which also checks
        return FOLD
