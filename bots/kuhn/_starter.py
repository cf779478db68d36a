from arena import CALL, FOLD, RAISE, Action, Bot, Gene, KuhnView


class Starter(Bot):
    """Bets the king, calls with the queen, and sometimes bluffs with the jack."""

    game = "kuhn"
    bluffs = Gene(0, 1, default=0.2)  # a number that `arena evolve` can tune

    def act(self, view: KuhnView) -> Action:
        rank = view.cards[0].rank  # 11, 12 or 13. print(view) tells the whole spot.
        if view.to_call:
            return CALL if rank > 11 else FOLD
        if rank == 13 or (rank == 11 and self.random() < self.bluffs):
            return RAISE
        return CALL  # which checks
