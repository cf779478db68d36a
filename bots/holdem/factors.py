from math import tanh

from arena import CALL, FOLD, RAISE, Action, Bot, Gene, HoldemView, Setting, compiled


class Factors(Bot):
    """The threshold player with Ten Dyke's factors, each behind a switch. With all off it is that player.

    A factor is a number from about -1 to 1, and its gene is the quality that it adds to the hand.
    """

    game = "holdem"
    thresholds = Gene(0, 100, default=50, size=("preflop", "flop", "turn", "river"))
    band = Setting(5.0)
    check_when_free = Setting(True)

    own_stack = Setting(False)
    wealth = Gene(-30, 30)

    opponent_stacks = Setting(False)
    rival_wealth = Gene(-30, 30)

    strong_players = Setting(False)
    strongest = Gene(-30, 30)
    weakest = Gene(-30, 30)

    histories = Setting(False)
    raised_at = Gene(-30, 30)  # the bets that others have made in this hand
    aggression = Gene(-30, 30)  # how often those still in have bet, over all their hands

    player_counts = Setting(False)
    started = Gene(-30, 30)
    remaining = Gene(-30, 30)

    bluffing = Setting(False)
    bluffs = Gene(0, 0.5, default=0)  # the share of its other hands that it bets with

    combinations = Setting(False)
    pairs = Gene(-30, 30, size=10)  # for the product of each two factors that are on
    lone_bluffs = Gene(0, 1, default=0)  # the same share, against one opponent who always folds

    @compiled
    def act(self, view: HoldemView) -> Action:
        margin = view.quality + self.adjustment(view) - self.thresholds[view.street]
        if view.can_raise and (margin > self.band or self.would_bluff(view)):
            return RAISE
        if margin >= -self.band or (self.check_when_free and view.to_call == 0):
            return CALL
        return FOLD

    @compiled
    def adjustment(self, view: HoldemView) -> float:
        wealth = rival_wealth = strongest = weakest = raised_at = aggression = started = remaining = 0.0
        if self.own_stack:
            wealth = riches(view, view.stack)
        if self.opponent_stacks:
            rival_wealth = riches(view, deepest_rival(view))
        if self.strong_players:
            weakest, strongest = rivals_form(view)
        if self.histories:
            raised_at, aggression = tanh(bets_by_others(view) / 2), 2 * rivals_raise_rate(view)
        if self.player_counts:
            started, remaining = view.players_dealt / view.seats, tanh((view.players_in - 2) / 3)
        total = (
            self.wealth * wealth
            + self.rival_wealth * rival_wealth
            + self.strongest * strongest
            + self.weakest * weakest
            + self.raised_at * raised_at
            + self.aggression * aggression
            + self.started * started
            + self.remaining * remaining
        )
        if self.combinations:
            factors = wealth, rival_wealth, strongest, raised_at, remaining
            for second in range(1, 5):
                for first in range(second):
                    total += self.pairs[second * (second - 1) // 2 + first] * factors[first] * factors[second]
        return float(total)

    @compiled
    def would_bluff(self, view: HoldemView) -> bool:
        if not self.bluffing:
            return False
        chance = self.bluffs
        if self.combinations and view.players_in == 2:
            for seat in range(view.seats):
                if is_rival(view, seat):
                    chance += self.lone_bluffs * view.records[seat].fold_rate
        return bool(self.random() < chance)


@compiled
def is_rival(view: HoldemView, seat: int) -> bool:
    return seat != view.seat and not view.folded[seat]


@compiled
def riches(view: HoldemView, stack: int) -> float:
    """A stack against the table's average."""
    return tanh(stack * view.players_dealt / (sum(view.stacks) + view.pot) - 1)


@compiled
def deepest_rival(view: HoldemView) -> int:
    deepest = 0
    for seat in range(view.seats):
        if is_rival(view, seat):
            deepest = max(deepest, view.stacks[seat])
    return deepest


@compiled
def rivals_form(view: HoldemView) -> tuple[float, float]:
    """The worst and the best of their big blinds won a hand. A short record counts for less."""
    worst, best = 1.0, -1.0
    for seat in range(view.seats):
        if is_rival(view, seat):
            record = view.records[seat]
            form = tanh(record.winnings / view.big_blind / (record.hands + 100))
            worst, best = min(worst, form), max(best, form)
    return worst, best


@compiled
def bets_by_others(view: HoldemView) -> int:
    count = 0
    for move in view.actions:
        count += move.action == RAISE and move.seat != view.seat
    return count


@compiled
def rivals_raise_rate(view: HoldemView) -> float:
    total = 0.0
    for seat in range(view.seats):
        if is_rival(view, seat):
            total += view.records[seat].raise_rate
    return total / (view.players_in - 1)
