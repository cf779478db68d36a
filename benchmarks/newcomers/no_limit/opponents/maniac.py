from arena import CALL, FOLD, Action, Bot, HoldemView, compiled, raise_to


class Maniac(Bot):
    """Raises half its hands and keeps betting the pot, slowing only when stacks are at stake."""

    game = "holdem"

    @compiled
    def act(self, view: HoldemView) -> Action:
        pot_raise = raise_to(view.bet + view.pot + 2 * view.to_call)
        if view.quality > (66 if view.street == 0 else 78):
            return pot_raise
        if view.to_call > 20 * view.big_blind:
            return CALL if view.quality > 58 else FOLD
        if view.to_call == 0:
            return pot_raise if self.random() < 0.7 else CALL
        if self.random() < (0.55 if view.quality > 47 else 0.2):
            return pot_raise
        return CALL if view.quality > 47 else FOLD
