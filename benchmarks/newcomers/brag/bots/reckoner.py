from arena import CALL, FOLD, LOOK, RAISE, SEE, Action, Bot, BragView, Gene, compiled, raise_to


class Reckoner(Bot):
    """Weighs its chance against those still in, blind or open, against the pot odds, and bluffs."""

    game = "brag"
    blind_rounds = Gene.integer(0, 10, default=2)
    blind_stake = Gene(2, 10, default=4)
    blind_rivals = Gene.integer(0, 3, default=1)
    blind_raises = Gene(0, 1, default=0.1)
    floor = Gene(0, 90, default=40)
    floor_per_round = Gene(0, 15, default=5)
    floor_per_raise = Gene(0, 20, default=8)
    margin = Gene(-0.2, 0.5, default=(0.15, 0.1, 0.08), size=("two in", "three in", "four in"))
    raises_above = Gene(0, 1, default=0.75)
    slow_rounds = Gene.integer(0, 5, default=1)
    value_size = Gene(1, 5, default=2)
    sees_below = Gene(0, 1, default=0.65)
    sees_from_round = Gene.integer(1, 10, default=7)
    bluffs = Gene(0, 1, default=0.08)
    bluff_size = Gene(1, 5, default=2)

    @compiled
    def act(self, view: BragView) -> Action:
        open_rivals = blind_rivals = raises = 0
        for seat in range(view.seats):
            if seat != view.seat and not view.folded[seat]:
                if view.is_blind(seat):
                    blind_rivals += 1
                else:
                    open_rivals += 1
        for move in view.actions:
            if move.action == RAISE and move.seat != view.seat:
                raises += 1

        if view.blind:
            if (
                view.round > self.blind_rounds
                or view.stake > self.blind_stake
                or open_rivals > self.blind_rivals
            ):
                return LOOK
            return RAISE if view.can_raise and self.random() < self.blind_raises else CALL

        # An open player who is still in is taken to hold a hand above this percentile.
        floor = min(
            self.floor + self.floor_per_round * (view.round - 1) + self.floor_per_raise * raises, 97.0
        )
        beats_open = max((view.percentile - floor) / (100 - floor), 0.0)
        chance = beats_open**open_rivals * (view.quality / 100) ** blind_rivals
        if view.can_raise and chance > self.raises_above and view.round > self.slow_rounds:
            return raise_to(view.to_call * self.value_size)
        price = view.to_call / (view.pot + view.to_call)
        if chance > price + self.margin[min(view.players_in, 4) - 2]:
            if view.can_see and (chance < self.sees_below or view.round >= self.sees_from_round):
                return SEE
            return CALL
        if view.can_raise and blind_rivals == 0 and raises == 0 and self.random() < self.bluffs:
            return raise_to(view.to_call * self.bluff_size)
        return FOLD
