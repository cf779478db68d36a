"""Eight flawed players of heads-up no-limit hold'em, with 100 big blinds. None of them adapts.

A language model wrote them from the manual alone.
"""

from arena import CALL, FOLD, RAISE, Action, Bot, HoldemView, compiled, raise_to


class _Player(Bot):
    game = "holdem"

    @compiled
    def give_up(self, view: HoldemView) -> Action:
        return CALL if view.to_call == 0 else FOLD

    @compiled
    def wager(self, view: HoldemView, share: float) -> Action:
        """Bets or raises this share of the pot."""
        return raise_to(view.bet + view.to_call + share * (view.pot + view.to_call))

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
    def price(self, view: HoldemView) -> float:
        """The bet faced, as a share of the pot before it."""
        return view.to_call / max(1, view.pot - view.to_call)

    @compiled
    def preflop(self, view: HoldemView, play: float, open_with: float, reraise: float) -> Action:
        """Plays by three percentiles. The last two ranges narrow as the raise to be met grows."""
        level = (view.bet + view.to_call) / view.big_blind
        if level <= 1:
            if view.percentile >= open_with:
                return self.wager(view, 0.75)
            return CALL if view.percentile >= play else self.give_up(view)
        narrow = min(1.0, 3 / level)
        if view.percentile >= 100 - max(2.0, (100 - reraise) * narrow):
            return self.wager(view, 0.9)
        return CALL if view.percentile >= 100 - 0.85 * (100 - play) * narrow**0.75 else FOLD

    @compiled
    def postflop(self, view: HoldemView, call: float, value: float, bluff: float, size: float) -> Action:
        """Calls and bets from these percentiles, which rise with the pot and with the bet faced."""
        narrow = min(1.0, (8 * view.big_blind / view.pot) ** 0.35)
        if view.to_call == 0:
            chance = 3 * bluff if self.drawing(view) or (view.street == 1 and self.leading(view)) else bluff
            if view.percentile >= 100 - (100 - value) * narrow or self.random() < chance:
                return self.wager(view, size)
            return CALL
        if view.percentile >= 100 - 0.3 * (100 - value) * narrow:
            return self.wager(view, size)
        if self.drawing(view) and self.price(view) <= (1.0 if view.street == 1 else 0.6):
            return CALL
        share = (100 - call) * narrow * 1.6 / (1 + max(0.25, self.price(view)))
        return CALL if view.percentile >= 100 - share else FOLD


class FitOrFold(_Player):
    """Sees many flops, and goes on only with a pair of its own or a good draw."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.street == 0:
            return self.preflop(view, 12, 55, 93)
        first, second = view.cards[0].rank, view.cards[1].rank
        hit = first == second or view.quality > 85 or self.drawing(view)
        for card in view.board:
            hit = hit or card.rank == first or card.rank == second
        return self.postflop(view, 38, 72, 0.0, 0.6) if hit else self.give_up(view)


class Sheriff(_Player):
    """Suspects a bluff in every bet, so calls down too lightly and seldom raises."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.street == 0:
            return self.preflop(view, 5, 60, 95)
        if view.to_call == 0:
            return self.postflop(view, 0, 76, 0.04, 0.5)
        if view.quality > 96:
            return self.wager(view, 0.6)
        needed = 28 + 3 * view.street + 14 * min(self.price(view), 2.5)
        return CALL if view.quality > needed or self.drawing(view) else FOLD


class SizeTeller(_Player):
    """Bets the pot with strong hands, and a third of it with middling ones and bluffs."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.street == 0:
            if view.bet + view.to_call <= view.big_blind and view.quality > 44:
                return self.wager(view, 1.5 if view.quality > 62 else 0.5)
            return self.preflop(view, 25, 100, 90)
        return self.postflop(view, 46, 58, 0.2, 1.0 if view.quality > 81 else 0.33)


class OneAndDone(_Player):
    """Opens widely and always follows up on the flop, but bets only strong hands after that."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.street == 0:
            return self.preflop(view, 20, 20, 86)
        if view.street == 1:
            return self.postflop(view, 44, 72, 0.34 if self.leading(view) else 0.05, 0.6)
        return self.postflop(view, 58, 78, 0.0, 0.7)


class Bully(_Player):
    """Reraises lightly, attacks checks with large bets, and bluffs too many rivers."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.street == 0:
            return self.preflop(view, 10, 10, 66)
        weak = view.quality < 45 or self.drawing(view)
        if weak and view.to_call == 0 and self.random() < 0.65:
            return self.wager(view, 1.2 if view.street == 3 else 0.8)
        if weak and view.bet == 0 and 0 < view.to_call < 8 * view.big_blind and self.random() < 0.2:
            return self.wager(view, 0.8)
        return self.postflop(view, 45, 66, 0.0, 0.85)


class FlushLover(_Player):
    """Plays any suited hand, pays too much to draw, and often bluffs the river when it has no pair."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.street == 0:
            suited = view.cards[0].suit == view.cards[1].suit
            if suited and view.percentile < 70 and view.to_call <= 10 * view.big_blind:
                return CALL
            return self.preflop(view, 28, 55, 92)
        if view.street == 3:
            return self.postflop(view, 50, 76, 0.4 if view.hand_class == "high card" else 0.0, 0.75)
        tempted = view.flush_draw or self.price(view) <= 1.1 * view.straight_draws
        if tempted and view.to_call > 0 and view.quality < 85:
            return CALL
        return self.postflop(view, 50, 74, 0.03, 0.55)


class PatientShover(_Player):
    """Waits for high cards, and moves all in with a premium hand or top pair once the pot has grown."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        high = max(view.cards[0].rank, view.cards[1].rank)
        low = min(view.cards[0].rank, view.cards[1].rank)
        if view.street == 0:
            if (high == low and low >= 9) or (high == 14 and low >= 12):
                return self.wager(view, 1.5 if view.pot <= 2 * view.big_blind else 100.0)
            playable = high == low or high >= 13 or low >= 8
            return CALL if playable and view.to_call <= 3 * view.big_blind else self.give_up(view)
        if view.quality > 84:
            return self.wager(view, 1.0 if view.pot < 12 * view.big_blind else 100.0)
        return CALL if view.quality > 60 and self.price(view) <= 0.8 else self.give_up(view)


class RaiseShy(_Player):
    """A sound regular who gives reraises and check-raises too much credit."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.street == 0:
            if view.bet > view.big_blind:
                return self.preflop(view, 66, 100, 91)
            return self.preflop(view, 18, 18 if view.to_call > 0 else 60, 85)
        if view.bet > 0:
            return self.postflop(view, 80, 80, 0.0, 0.7)
        small_flop_bet = view.street == 1 and view.to_call > 0 and view.pot < 20 * view.big_blind
        if small_flop_bet and self.drawing(view) and self.random() < 0.3:
            return self.wager(view, 0.8)
        return self.postflop(view, 40, 68, 0.18, 0.65)
