"""Ten opponents that feign a flaw for 200 hands of a sitting, and then punish the adjustment to it.

Each name starts with its game: heads-up limit or no-limit hold'em, or four-seat Bell's or traditional brag.
A language model wrote them from the manual alone.
"""

from arena import CALL, FOLD, LOOK, RAISE, SEE, Action, Bot, BragView, HoldemView, compiled, raise_to

FEINT_HANDS = 200


class _Holdem(Bot):
    game = "holdem"

    @compiled
    def give_up(self, view: HoldemView) -> Action:
        return CALL if view.to_call == 0 else FOLD

    @compiled
    def rival_bets(self, view: HoldemView, since: int) -> int:
        """The opponent's bets and raises from the street `since` on."""
        count = 0
        for move in view.actions:
            if move.seat != view.seat and move.street >= since and move.action == RAISE:
                count += 1
        return count

    @compiled
    def drawing(self, view: HoldemView) -> bool:
        return 0 < view.street < 3 and (view.flush_draw or view.straight_draws >= 2)


class _Limit(_Holdem):
    @compiled
    def preflop(self, view: HoldemView, play: float, open_with: float, reraise: float) -> Action:
        """Plays by three percentiles, and never folds once it has put in two bets."""
        bets = self.rival_bets(view, 0)
        if view.percentile >= (open_with if bets == 0 else 100 - (100 - reraise) / bets):
            return RAISE
        return CALL if view.percentile >= play or view.bet >= 4 else self.give_up(view)

    @compiled
    def postflop(self, view: HoldemView, call: float, value: float, bluff: float) -> Action:
        """Calls and bets from these percentiles, and bluffs with weak hands and draws."""
        if view.to_call == 0:
            weak = view.percentile < 40 or self.drawing(view)
            return RAISE if view.percentile >= value or (weak and self.random() < bluff) else CALL
        if view.percentile >= 100 - (100 - value) / (1 + 1.2 * self.rival_bets(view, view.street)):
            return RAISE
        needed = call + 4 * self.rival_bets(view, 1)
        cheap_gutshot = view.street < 3 and view.straight_draws > 0 and view.pot >= 7 * view.to_call
        return CALL if view.percentile >= needed or self.drawing(view) or cheap_gutshot else FOLD


class LimitFalseFolder(_Limit):
    """Feigns folding too much, then lets the opponent bluff, calls down and raises lightly."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.hand < FEINT_HANDS:
            return self.preflop(view, 45, 55, 92) if view.street == 0 else self.postflop(view, 70, 76, 0.1)
        if view.street == 0:
            return self.preflop(view, 0, 20, 62)
        if view.street < 3 and view.to_call == 0 and view.position == 0:
            return CALL
        if view.street == 1 and view.to_call > 0 and view.percentile > 80:
            return CALL  # The raise waits for the turn, where bets are twice the size.
        if view.street > 1 and view.to_call > 0 and view.bet == 0 and view.percentile > 68:
            return RAISE
        return self.postflop(view, 16, 58, 0.15)


class LimitFalseSaint(_Limit):
    """Feigns never bluffing, then bets and raises with most weak hands until it meets resistance."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.hand < FEINT_HANDS:
            return self.preflop(view, 12, 72, 94) if view.street == 0 else self.postflop(view, 32, 80, 0.0)
        if view.street == 0:
            return self.preflop(view, 10, 0, 65)
        first_bet = view.to_call > 0 and view.bet == 0 and self.rival_bets(view, 1) == 1
        if first_bet and (view.percentile < 45 or self.drawing(view)) and self.random() < 0.35:
            return RAISE
        return self.postflop(view, 38, 55, 0.9 if self.rival_bets(view, 1) <= 1 else 0.2)


class LimitFalseManiac(_Limit):
    """Feigns wild bluffing, then bets only for value, thinly, and folds its bad hands."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.hand < FEINT_HANDS:
            if view.bet <= 4 and self.random() < (0.85 if view.to_call == 0 or view.street == 0 else 0.4):
                return RAISE
            return self.preflop(view, 0, 30, 70) if view.street == 0 else self.postflop(view, 15, 55, 0.0)
        return self.preflop(view, 10, 38, 72) if view.street == 0 else self.postflop(view, 36, 57, 0.0)


class _NoLimit(_Holdem):
    @compiled
    def wager(self, view: HoldemView, share: float) -> Action:
        """Bets or raises this share of the pot."""
        return raise_to(view.bet + view.to_call + share * (view.pot + view.to_call))

    @compiled
    def preflop(self, view: HoldemView, play: float, open_with: float, reraise: float) -> Action:
        """Plays by three percentiles. The last two ranges narrow as the raise to be met grows."""
        level = (view.bet + view.to_call) / view.big_blind
        if level <= 1:
            if view.percentile >= open_with:
                return self.wager(view, 0.75)
            return CALL if view.percentile >= play else self.give_up(view)
        narrow = min(1.0, 3 / level)
        if view.percentile >= 100 - max(2.5, (100 - reraise) * narrow):
            return self.wager(view, 1.0)
        return CALL if view.percentile >= 100 - 0.85 * (100 - play) * narrow**0.75 else FOLD

    @compiled
    def postflop(self, view: HoldemView, call: float, value: float, bluff: float, size: float) -> Action:
        """Calls and bets from these percentiles, which rise with the pot and with the bet faced."""
        narrow = min(1.0, (8 * view.big_blind / view.pot) ** 0.3)
        if view.to_call == 0:
            weak = view.percentile < 45 or self.drawing(view)
            if view.percentile >= 100 - (100 - value) * narrow or (weak and self.random() < bluff):
                return self.wager(view, size)
            return CALL
        if view.percentile >= 100 - 0.3 * (100 - value) * narrow:
            return self.wager(view, size)
        price = view.to_call / max(1, view.pot - view.to_call)
        if self.drawing(view) and price <= (1.0 if view.street == 1 else 0.6):
            return CALL
        return CALL if view.percentile >= 100 - (100 - call) * narrow * 1.6 / (1 + price) else FOLD


class NoLimitFalseFolder(_NoLimit):
    """Feigns folding too much, then reraises lightly, checks to the bluffer and calls down."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.hand < FEINT_HANDS:
            if view.street == 0:
                return self.preflop(view, 55, 55, 95)
            return self.postflop(view, 78, 78, 0.1, 0.6)
        if view.street == 0:
            return self.preflop(view, 8, 25, 68)
        if view.street < 3 and view.to_call == 0 and view.position == 0:
            return CALL
        if view.street < 3 and view.to_call > 0 and view.bet == 0:
            if view.percentile > 88 and view.street == 1:
                return CALL
            light = view.percentile < 40 or self.drawing(view)
            if light and view.pot < 14 * view.big_blind and self.random() < 0.25:
                return self.wager(view, 0.7)
        return self.postflop(view, 24, 64, 0.15, 0.75)


class NoLimitFalseSaint(_NoLimit):
    """Feigns never bluffing, then steals with bets of the same size, and gives up when resisted."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.hand < FEINT_HANDS:
            if view.street == 0:
                return self.preflop(view, 20, 72, 96)
            return self.postflop(view, 44, 82, 0.0, 0.7)
        if view.street == 0:
            if view.bet > view.big_blind:
                return self.preflop(view, 55, 100, 92)
            return self.preflop(view, 25, 0, 65)
        bets = self.rival_bets(view, 1)
        small_pot = view.pot < 25 * view.big_blind
        first_bet = bets == 1 and view.to_call > 0 and view.bet == 0
        if small_pot and first_bet and (view.percentile < 50 or self.drawing(view)) and self.random() < 0.3:
            return self.wager(view, 0.7)
        return self.postflop(view, 50, 55 if small_pot else 72, 0.9 if small_pot and bets == 0 else 0.3, 0.7)


class NoLimitFalseManiac(_NoLimit):
    """Feigns wild bluffing while pots are small, then makes large bets for value only."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.hand < FEINT_HANDS:
            chance = 0.85 if view.to_call <= view.big_blind else 0.35
            if view.pot < 24 * view.big_blind and self.random() < chance:
                return self.wager(view, 0.75)
            if view.street == 0:
                return self.preflop(view, 0, 30, 85)
            return self.postflop(view, 32, 65, 0.4, 0.75)
        if view.street == 0:
            return self.preflop(view, 22, 42, 84)
        return self.postflop(view, 42, 66, 0.0, 1.4 if view.percentile > 92 else 0.8)


class _Brag(Bot):
    game = "brag"

    @compiled
    def rival_moves(self, view: BragView, action: Action) -> int:
        """How often the open rivals who are still in have taken this action."""
        count = 0
        for move in view.actions:
            rival = move.seat != view.seat and not view.folded[move.seat]
            if rival and move.action == action and not view.is_blind(move.seat):
                count += 1
        return count


class BellFalseRock(_Brag):
    """Feigns staying only with strong hands, then stays with bad ones to drive the others out."""

    @compiled
    def act(self, view: BragView) -> Action:
        stays = self.rival_moves(view, CALL)
        if view.hand < FEINT_HANDS:
            needed = 82
        elif view.round == 1:
            needed = 0 if stays == 0 else (45 if stays == 1 else 72)
        elif view.players_in == 2:
            needed = 55
        else:
            needed = 55 if view.round == 2 else 82
        return CALL if view.percentile >= needed else FOLD


class BellFalseStayer(_Brag):
    """Feigns staying with nearly anything, then plays only good hands and holds on to them."""

    @compiled
    def act(self, view: BragView) -> Action:
        stays = self.rival_moves(view, CALL)
        if view.hand < FEINT_HANDS:
            needed = 8 if view.round <= 3 or view.players_in == 2 else 55
        elif view.players_in == 2:
            needed = 35 if stays == 0 else 52
        elif view.round == 1:
            needed = 54 + 3 * view.players_in + 5 * stays
        else:
            needed = 63 + 4 * view.players_in
        return CALL if view.percentile >= needed else FOLD


class _Traditional(_Brag):
    @compiled
    def needed(self, view: BragView, after_bet: float, after_raise: float) -> float:
        """The percentile needed to stay, given what a rival's first bet or raise calls for."""
        calls, raises = self.rival_moves(view, CALL), self.rival_moves(view, RAISE)
        crowd = 4 * (view.players_in - 2)
        if raises > 0:
            return min(95.0, after_raise + 3 * (raises - 1) + calls + crowd)
        if calls > 0:
            return min(90.0, after_bet + 2 * (calls - 1) + crowd)
        return min(70.0, 10.0 + 15 * view.players_in)

    @compiled
    def steady(self, view: BragView, needed: float, strong: float, raising: bool) -> Action:
        """Drops below `needed`, sees with a middling hand, and keeps betting with a strong one."""
        if view.percentile < needed:
            return FOLD
        if view.percentile < min(99.0, strong + 2 * (view.round - 1) + 3 * self.rival_moves(view, RAISE)):
            return SEE if view.can_see else CALL
        return raise_to(view.max_raise_to) if raising else CALL


class TraditionalFalseFolder(_Traditional):
    """Feigns dropping to any pressure, then lets the bluffers bet and sees them with modest hands."""

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        if view.hand < FEINT_HANDS:
            return self.steady(view, self.needed(view, 87.0, 95.0), 92.0, False)
        raising = view.players_in == 2 and view.round >= 3
        return self.steady(view, self.needed(view, 58.0, 68.0), 84.0, raising)


class TraditionalFalseManiac(_Traditional):
    """Feigns raising with anything, then raises to the limit with strong hands only."""

    @compiled
    def act(self, view: BragView) -> Action:
        if view.blind:
            return LOOK
        if view.hand >= FEINT_HANDS:
            return self.steady(view, max(55.0, self.needed(view, 71.0, 82.0)), 85.0, True)
        if view.round == 1 and view.stake <= 5 and self.random() < 0.7:
            return raise_to(view.stake + 2)
        if view.round == 2 and view.can_see and view.stake <= 5:
            return SEE  # A showdown advertises the bluff.
        return self.steady(view, self.needed(view, 55.0, 72.0), 85.0, True)
