from math import tanh

from arena import CALL, FOLD, LOOK, RAISE, SEE, Action, Bot, BragView, Gene, Setting, compiled


class Factors(Bot):
    """The threshold player with Ten Dyke's factors, each behind a switch. With all off it is that player.

    A factor is a number from about -1 to 1, and its gene is the quality that it adds to the hand.
    """

    game = "brag"
    thresholds = Gene(0, 100, default=[60, 70, 80, 85], size=("round 1", "round 2", "round 3", "later"))
    band = Setting(5.0)

    own_stack = Setting(False)
    wealth = Gene(-30, 30)

    opponent_stacks = Setting(False)
    rival_wealth = Gene(-30, 30)

    strong_players = Setting(False)
    strongest = Gene(-30, 30)

    histories = Setting(False)
    bidders = Gene(-60, 60, size=2)  # how many have bid in this round: the first, and any later one
    tightness = Gene(-100, 100, size=2)  # how often the tightest bidder folds, over all his hands
    timidity = Gene(-100, 100)  # how often the boldest of those yet to speak does

    player_counts = Setting(False)
    started = Gene(-30, 30)
    remaining = Gene(-60, 60, size=2)

    bluffing = Setting(False)
    bluffs = Gene(0, 0.5, default=0)  # the share of the hands that it would drop that it stays with

    combinations = Setting(False)
    pairs = Gene(-30, 30, size=10)  # for the product of each two factors that are on
    lone_bluffs = Gene(0, 1, default=0)  # the same share, against one opponent who always folds

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        margin = view.quality + self.adjustment(view) - self.thresholds[min(view.street, 3)]
        if margin < -self.band:
            return CALL if self.would_bluff(view) else FOLD
        if margin > self.band:
            return RAISE if view.can_raise else CALL
        return SEE if view.can_see else CALL

    @compiled
    def adjustment(self, view: BragView) -> float:
        deepest, best_form, bidders, tightness, timidity = 0, -1.0, 0, 0.0, 1.0
        for seat in range(view.seats):
            if seat != view.seat and not view.folded[seat]:
                record = view.records[seat]
                deepest = max(deepest, view.stacks[seat])
                best_form = max(best_form, record.winnings / view.big_blind / (record.hands + 100))
                bidders += view.bets[seat] > 0
                if view.bets[seat] or view.street:
                    tightness = max(tightness, record.fold_rate)
                else:
                    timidity = min(timidity, record.fold_rate)
        average, later = (sum(view.stacks) + view.pot) / view.players_dealt, min(view.street, 1)
        wealth = self.own_stack * tanh(view.stack / average - 1)
        rival_wealth = self.opponent_stacks * tanh(deepest / average - 1)
        strongest = self.strong_players * tanh(best_form)
        bid = self.histories * tanh(bidders / 2)
        remaining = self.player_counts * tanh((view.players_in - 2) / 2)
        total = (
            self.wealth * wealth
            + self.rival_wealth * rival_wealth
            + self.strongest * strongest
            + self.bidders[later] * bid
            + self.histories * (self.tightness[later] * tightness + self.timidity * timidity)
            + self.player_counts * self.started * view.players_dealt / view.seats
            + self.remaining[later] * remaining
        )
        if self.combinations:
            factors = wealth, rival_wealth, strongest, bid, remaining
            for second in range(1, 5):
                for first in range(second):
                    total += self.pairs[second * (second - 1) // 2 + first] * factors[first] * factors[second]
        return float(total)

    @compiled
    def would_bluff(self, view: BragView) -> bool:
        if not self.bluffing:
            return False
        chance = self.bluffs
        if self.combinations and view.players_in == 2:
            for seat in range(view.seats):
                if seat != view.seat and not view.folded[seat]:
                    chance += self.lone_bluffs * view.records[seat].fold_rate
        return bool(self.random() < chance)
