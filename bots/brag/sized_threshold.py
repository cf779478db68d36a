from arena import CALL, FOLD, LOOK, SEE, Action, Bot, BragView, Gene, compiled, raise_to

ROUNDS = 10  # the usual cap
MARGIN = 0.1  # over the chance at which a higher stake breaks even


class SizedThreshold(Bot):
    """For traditional brag: plays blind for a while, sizes its raises, and sees with a middling hand."""

    game = "brag"
    blind_rounds = Gene.integer(0, 3, default=0)
    stay = Gene(0, 100, default=65)
    respect = Gene(0, 1, default=0.3)  # how far each chip of the stake moves `stay` towards 100
    brag = Gene(0, 100, default=60)  # the share of the hands that it stays with that are too weak to raise
    size = Gene(1, 4, default=2)  # its raises, as a multiple of a call

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return CALL if view.street < self.blind_rounds else LOOK
        if self.faces_only_the_blind(view):
            return self.against_the_blind(view)
        pressure = view.stake / view.big_blind / 2 + view.street - 1
        needed = 100 - (100 - self.stay) / (1 + self.respect * max(pressure, 0))
        if view.percentile < needed:
            return FOLD
        if view.percentile < needed + (100 - needed) * self.brag / 100:
            return SEE if view.can_see else CALL
        if view.can_raise:
            return raise_to(min(max(self.size * view.to_call, view.min_raise_to), view.max_raise_to))
        return CALL

    @compiled
    def faces_only_the_blind(self, view: BragView) -> bool:
        blind = 0
        for seat in range(view.seats):
            blind += view.is_blind(seat) and not view.folded[seat]
        return blind == view.players_in - 1

    @compiled
    def against_the_blind(self, view: BragView) -> Action:
        """Their bets say nothing, and they can't be seen. So it counts on paying double to the last round."""
        rivals, rounds = view.players_in - 1, max(ROUNDS - view.street, 1)
        chance = (view.percentile / 100) ** rivals
        if view.can_raise and chance > 2 / (2 + rivals) + MARGIN:
            return raise_to(view.max_raise_to)
        cost = rounds * view.to_call
        return CALL if chance * (view.pot + cost * (1 + rivals / 2)) >= cost else FOLD
