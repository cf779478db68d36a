from arena import CALL, FOLD, Action, Bot, HoldemView, compiled, raise_to


class Stealer(Bot):
    """Attacks the blinds from late seats and stabs at checked pots, but folds to resistance."""

    game = "holdem"

    @compiled
    def act(self, view: HoldemView) -> Action:
        late = view.position >= view.players_dealt - 2
        level = view.bet + view.to_call
        if view.street == 0:
            if view.percentile > 97:
                return raise_to(3 * level)
            if level <= view.big_blind and view.percentile > (38 if late else 83):
                return raise_to(view.pot + view.big_blind)
            needed = 87 if view.to_call <= 8 * view.big_blind else 95
            return CALL if view.to_call == 0 or view.percentile > needed else FOLD
        if view.to_call == 0:
            stab = late and view.street < 3 and self.random() < 0.75
            return raise_to(0.55 * view.pot) if stab or view.quality > 74 else CALL
        if view.quality > 93:
            return raise_to(3 * level)
        return CALL if view.quality > 75 else FOLD
