from arena import CALL, FOLD, RAISE, Action, Bot, Gene, HoldemView, compiled, raise_to

STREETS = ("flop", "turn", "river")


class Positional(Bot):
    """Opens by position, bets for value and as a bluff, and calls by the pot odds."""

    game = "holdem"
    opens_early = Gene(50, 100, default=84)
    opens_late = Gene(30, 100, default=65)
    open_size = Gene(2, 5, default=3)
    reraises_top = Gene(0, 20, default=4)
    defends_top = Gene(0, 50, default=14)
    bets_above = Gene(40, 100, default=(68, 72, 78), size=STREETS)
    call_margin = Gene(0, 70, default=(36, 42, 48), size=STREETS)
    raises_above = Gene(60, 100, default=91)
    crowd_penalty = Gene(0, 10, default=4)
    draw_price = Gene(0, 50, default=30)
    continues = Gene(0, 1, default=0.6)
    semi_bluffs = Gene(0, 1, default=0.5)
    bluffs = Gene(0, 1, default=0.1)
    value_size = Gene(0.25, 1.5, default=0.7)
    bluff_size = Gene(0.25, 1.5, default=0.55)

    @compiled
    def act(self, view: HoldemView) -> Action:
        raises = 0
        led = False
        for move in view.actions:
            if move.action == RAISE:
                led = move.seat == view.seat
                if move.street == view.street:
                    raises += 1
        level = view.bet + view.to_call
        after_call = view.pot + view.to_call

        if view.street == 0:
            late = view.position >= view.players_dealt - 2 or view.position == 0
            if raises == 0:
                if view.percentile > (self.opens_late if late else self.opens_early):
                    return raise_to(self.open_size * view.big_blind)
            else:
                top = (100 - view.percentile) * raises
                if top < self.reraises_top:
                    return raise_to(3 * level)
                if top < self.defends_top and view.to_call < view.stack / 4:
                    return CALL
            return CALL if view.to_call == 0 else FOLD

        strength = view.quality - self.crowd_penalty * (view.players_in - 2)
        drawing = view.street < 3 and (view.flush_draw or view.straight_draws >= 2)
        if view.to_call == 0:
            if strength > self.bets_above[view.street - 1]:
                return raise_to(self.value_size * view.pot)
            chance = self.semi_bluffs if drawing else self.bluffs
            if view.street == 1 and led:
                chance = max(chance, self.continues)
            if view.players_in <= 3 and self.random() < chance:
                return raise_to(self.bluff_size * view.pot)
            return CALL
        if strength > self.raises_above:
            return raise_to(level + self.value_size * after_call)
        price = 100 * view.to_call / after_call
        if drawing and price < self.draw_price:
            return CALL
        return CALL if strength > price + self.call_margin[view.street - 1] else FOLD
