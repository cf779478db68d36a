"""Eight flawed players of heads-up limit hold'em, with blinds of 1 and 2. None of them adapts.

A language model wrote them from the manual alone.
"""

from arena import CALL, FOLD, RAISE, Action, Bot, HoldemView, compiled


class _Player(Bot):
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
    def leading(self, view: HoldemView) -> bool:
        """Whether the hand's last bet or raise was one's own."""
        last = -1
        for move in view.actions:
            if move.action == RAISE:
                last = move.seat
        return last == view.seat

    @compiled
    def drawing(self, view: HoldemView) -> bool:
        return 0 < view.street < 3 and (view.flush_draw or view.straight_draws >= 2)

    @compiled
    def preflop(self, view: HoldemView, play: float, open_with: float, reraise: float) -> Action:
        """Plays by three percentiles, and never folds once it has put in two bets."""
        bets = self.rival_bets(view, 0)
        needed = open_with if bets == 0 else 100 - (100 - reraise) / bets
        if view.percentile >= needed:
            return RAISE
        return CALL if view.percentile >= play or view.bet >= 4 else self.give_up(view)

    @compiled
    def postflop(self, view: HoldemView, call: float, value: float, bluff: float) -> Action:
        """Calls and bets from these percentiles, which rise as the opponent keeps betting."""
        if view.to_call == 0:
            if view.percentile >= value:
                return RAISE
            chance = 3 * bluff if self.drawing(view) or (view.street == 1 and self.leading(view)) else bluff
            return RAISE if self.random() < chance else CALL
        if view.percentile >= 100 - (100 - value) / (1 + 1.5 * self.rival_bets(view, view.street)):
            return RAISE
        needed = call + 5 * self.rival_bets(view, 1)
        return CALL if view.percentile >= needed or self.drawing(view) else FOLD


class RingGamer(_Player):
    """Brings full-table starting hands to a heads-up game, and plays them well after the flop."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.street > 0:
            return self.postflop(view, 40, 68, 0.15)
        high = max(view.cards[0].rank, view.cards[1].rank)
        low = min(view.cards[0].rank, view.cards[1].rank)
        suited = view.cards[0].suit == view.cards[1].suit
        if high == low or high == 14 or low >= 9 or (suited and (high >= 12 or high - low <= 2)):
            return self.preflop(view, 0, 60, 91)
        return CALL if high >= 12 and low >= 7 else self.give_up(view)


class PairKeeper(_Player):
    """Limps most hands, calls down with any pair or ace, and needs a big hand to raise."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.street == 0:
            return self.preflop(view, 4, 82, 96)
        if view.quality > (76 if view.to_call == 0 else 93):
            return RAISE
        ace = view.cards[0].rank == 14 or view.cards[1].rank == 14
        if view.hand_class != "high card" or ace or self.drawing(view):
            return CALL
        return CALL if view.street == 1 and self.random() < 0.7 else self.give_up(view)


class TurnQuitter(_Player):
    """Fights before and on the flop, then gives up on the turn without a good pair or a draw."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.street == 0:
            return self.preflop(view, 12, 22, 80)
        if view.street == 1:
            return self.postflop(view, 15, 58, 0.3)
        if view.street == 2:
            return self.postflop(view, 62, 72, 0.0)
        return self.postflop(view, 36, 70, 0.06)


class HonestClerk(_Player):
    """Bets by its chance of winning, calls by the pot odds, and never bluffs."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        chance = view.quality / 100
        bets = self.rival_bets(view, view.street)
        if chance > (0.55 if view.street == 0 else 0.66) + 0.1 * bets:
            return RAISE
        discounted = chance ** (1 + 0.6 * self.rival_bets(view, 1))
        return CALL if discounted * (view.pot + view.to_call) >= 1.2 * view.to_call else FOLD


class Barreller(_Player):
    """Raises freely and keeps betting once it has the lead, but believes a raise."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.street == 0:
            return self.preflop(view, 8, 10, 62)
        if view.to_call == 0:
            chance = 0.88 if self.leading(view) else 0.35
            return RAISE if view.quality > 60 or self.random() < chance else CALL
        if view.bet > 0:
            return self.postflop(view, 58, 72, 0.0)
        if view.street < 3 and self.random() < 0.15:
            return RAISE
        return self.postflop(view, 35, 60, 0.0)


class Chaser(_Player):
    """Plays any suited or connected cards, chases gutshots and overcards, and folds when it misses."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        first, second = view.cards[0], view.cards[1]
        if view.street == 0:
            if first.suit == second.suit:
                return self.preflop(view, 0, 35, 82)
            return self.preflop(view, 0 if abs(first.rank - second.rank) <= 3 else 35, 70, 92)
        if view.street == 3:
            return self.postflop(view, 50, 74, 0.08)
        if self.drawing(view) and view.bet == 0 and self.random() < 0.5:
            return RAISE
        top = 0
        for card in view.board:
            top = max(top, card.rank)
        hopeful = view.flush_draw or view.straight_draws > 0 or max(first.rank, second.rank) > top
        return self.postflop(view, -100 if hopeful else 42, 72, 0.0)


class Contrarian(_Player):
    """Bets its weak hands and checks its strong ones, which it raises only on the river."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.street == 0:
            return CALL if view.quality > 62 else self.preflop(view, 10, 40, 100)
        if view.quality > 78:
            return RAISE if view.street == 3 and (view.bet == 0 or view.quality > 94) else CALL
        if view.to_call == 0:
            return RAISE if view.quality < 45 and self.random() < 0.7 else CALL
        return CALL if view.quality > 38 + 4 * view.street or self.drawing(view) else FOLD


class RiverSaver(_Player):
    """A sound, aggressive regular who folds a little too often to a bet on the river."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.street == 0:
            return self.preflop(view, 12, 16, 78)
        if view.street == 3:
            return self.postflop(view, 55, 66, 0.15)
        if view.to_call > 0 and view.bet == 0 and self.drawing(view) and self.random() < 0.35:
            return RAISE
        if view.street == 1:
            return self.postflop(view, 22, 60, 0.27)
        return self.postflop(view, 32, 63, 0.2)
