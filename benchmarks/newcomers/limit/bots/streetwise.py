from arena import CALL, FOLD, RAISE, Action, Bot, Gene, HoldemView, compiled

STREETS = ("before the flop", "flop", "turn", "river")


class Streetwise(Bot):
    """Bets by street and position, respects raises, and calls by the pot odds."""

    game = "holdem"
    bets_above = Gene(0, 100, default=(56, 58, 62, 66), size=STREETS)
    raises_above = Gene(0, 100, default=(52, 72, 76, 80), size=STREETS)
    call_margin = Gene(-20, 50, default=(8, 14, 16, 18), size=STREETS)
    button_bonus = Gene(0, 15, default=4)
    respect = Gene(0, 15, default=4)
    continues = Gene(0, 1, default=0.7)
    semi_bluffs = Gene(0, 1, default=0.5)
    river_bluffs = Gene(0, 1, default=0.2)

    @compiled
    def act(self, view: HoldemView) -> Action:
        raises = 0
        led = False
        for move in view.actions:
            if move.action == RAISE:
                led = move.seat == view.seat
                if not led:
                    raises += 1
        strength = view.quality - self.respect * raises
        if view.seat == view.button:
            strength += self.button_bonus
        drawing = 0 < view.street < 3 and (view.flush_draw or view.straight_draws >= 2)

        if view.to_call == 0:
            if strength > self.bets_above[view.street]:
                return RAISE
            if view.street == 1 and led and self.random() < self.continues:
                return RAISE
            if drawing and self.random() < self.semi_bluffs:
                return RAISE
            if view.street == 3 and view.quality < 25 and self.random() < self.river_bluffs:
                return RAISE
            return CALL
        if view.can_raise and strength > self.raises_above[view.street]:
            return RAISE
        price = 100 * view.to_call / (view.pot + view.to_call)
        return CALL if drawing or strength > price + self.call_margin[view.street] else FOLD
