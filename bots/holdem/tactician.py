from math import log, tanh

from arena import CALL, FOLD, RAISE, Action, Bot, Gene, HoldemView, compiled

from ._style import bet_pots

STREETS = ("preflop", "flop", "turn", "river")


class Tactician(Bot):
    """The richest genome: on each street it weighs its hand against the price, the betting and the opponents.

    Hands are measured in log odds of winning, which spreads out the very good ones.
    """

    game = "holdem"
    # The strength that it needs on each street.
    to_bet = Gene(-3, 5, default=0.4, size=STREETS)
    to_raise = Gene(-3, 5, default=[0.5, 1.2, 1.4, 1.8], size=STREETS)
    to_stay = Gene(-4, 4, default=-1, size=STREETS)
    # What is added to that, for betting and for staying.
    price = Gene(-2, 8, default=[0.5, 1.5, 3, 3, 3], size=5)  # betting's, then staying's on each street
    raises_now = Gene(-1, 3, default=[0.3, 0.2], size=2)
    raises_before = Gene(-1, 2, default=0.2, size=2)
    crowd = Gene(-1, 3, default=0.5, size=2)
    lateness = Gene(-1, 1, size=2)
    # The same for the opponents' habits.
    wildness = Gene(-1, 1.5, default=0.5)  # how far a habit of raising discounts a raise
    passivity = Gene(-1, 4, default=0.5)  # how much more a raise means from one who seldom makes any
    timidity = Gene(-8, 2, default=-1, size=2)  # for a first bet, and for a raise
    bluffs = Gene(-1, 1, default=0, size=STREETS)  # the chance that it bets a hand that it would give up
    bluffs_the_timid = Gene(0, 4, default=0.5)
    sizes = Gene(0, 3, default=0.8, size=STREETS)  # in pots
    size_for_strength = Gene(-0.5, 1.5, default=0)
    size_for_callers = Gene(0, 8, default=0)

    @compiled
    def act(self, view: HoldemView) -> Action:
        street = view.street
        strength = log((view.quality + 0.2) / (100.2 - view.quality))
        now, before, raise_rate, fold_rate = self.read_table(view)
        meaning = max(1 - self.wildness * raise_rate, 0) * (1 + self.passivity * max(1 - 6 * raise_rate, 0))
        price = view.to_call / (view.pot + view.to_call)
        crowd, lateness = tanh((view.players_in - 2) / 3), view.position / (view.players_dealt - 1)

        if view.can_raise:
            needed = self.to_raise[street] if now else self.to_bet[street]
            needed += meaning * (
                self.raises_now[0] * now + self.raises_before[0] * before + self.price[0] * price
            )
            needed += (
                self.crowd[0] * crowd + self.lateness[0] * lateness + self.timidity[min(now, 1)] * fold_rate
            )
            if strength > needed:
                more = self.size_for_strength * (strength - needed) + self.size_for_callers * max(
                    1 - 20 * fold_rate, 0
                )
                return bet_pots(view, self.sizes[street] + more)
            chance = self.bluffs[street] + self.bluffs_the_timid * fold_rate
            if now == 0 and strength < 0 and self.random() * (view.players_in - 1) < chance:
                return bet_pots(view, self.sizes[street])
        needed = self.to_stay[street] + self.price[1 + street] * price
        needed += meaning * (self.raises_now[1] * now + self.raises_before[1] * before)
        needed += self.crowd[1] * crowd + self.lateness[1] * lateness
        return CALL if view.to_call == 0 or strength > needed else FOLD

    @compiled
    def read_table(self, view: HoldemView) -> tuple[int, int, float, float]:
        """Others' raises on this street and before it, and how often those still in raise and fold."""
        now = before = 0
        for move in view.actions:
            if move.action == RAISE and move.seat != view.seat:
                now += move.street == view.street
                before += move.street < view.street
        raise_rate = fold_rate = 0.0
        for seat in range(view.seats):
            if seat != view.seat and not view.folded[seat]:
                record = view.records[seat]  # which starts as if from twenty ordinary decisions
                raise_rate += (record.raises + 5) / (record.decisions + 20) / (view.players_in - 1)
                fold_rate += (record.folds + 3) / (record.decisions + 20) / (view.players_in - 1)
        return now, before, raise_rate, fold_rate
