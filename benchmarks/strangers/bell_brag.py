"""Eight flawed players of four-seat brag under Bell's rules. None of them adapts.

A language model wrote them from the manual alone.
"""

from arena import CALL, FOLD, Action, Bot, BragView, compiled


class _Player(Bot):
    game = "brag"

    @compiled
    def stay_if(self, wanted: bool) -> Action:
        return CALL if wanted else FOLD

    @compiled
    def stayers(self, view: BragView) -> int:
        """The rivals still in who have paid more than the ante."""
        count = 0
        for seat in range(view.seats):
            if seat != view.seat and not view.folded[seat] and view.paid[seat] > view.big_blind:
                count += 1
        return count

    @compiled
    def usual(self, view: BragView) -> float:
        """The percentile that a sensible player needs in order to stay."""
        if view.players_in == 2:
            return 20.0 if self.stayers(view) == 0 else min(74.0, 52.0 + 5 * view.round)
        if view.round == 1:
            return 42.0 + 5 * view.players_in + 8 * self.stayers(view)
        return 66.0 + 3 * view.players_in + 2 * min(view.round, 4)


class PairWaiter(_Player):
    """Waits for a pair, settles for an ace against one rival, and leaves long fights without a high pair."""

    @compiled
    def act(self, view: BragView) -> Action:
        if view.players_in == 2:
            return self.stay_if(view.percentile > 57)
        return self.stay_if(view.percentile > (74.4 if view.round <= 2 else 86.0))


class PictureLover(_Player):
    """Stays for a while with any ace or king, or two picture cards, whoever else is in."""

    @compiled
    def act(self, view: BragView) -> Action:
        pictures = 0
        high = 0
        for card in view.cards:
            high = max(high, card.rank)
            if card.rank >= 11:
                pictures += 1
        pretty = high >= 13 or pictures >= 2
        return self.stay_if(view.percentile > 74.4 or (pretty and (view.round <= 3 or view.players_in == 2)))


class OneRounder(_Player):
    """Pays for the first round with most hands, and then drops all but good ones."""

    @compiled
    def act(self, view: BragView) -> Action:
        return self.stay_if(view.quality > (25 if view.round == 1 else 80))


class SunkCost(_Player):
    """Picks its hands sensibly, but never drops after paying once."""

    @compiled
    def act(self, view: BragView) -> Action:
        return self.stay_if(view.round > 1 or view.percentile > self.usual(view) - 4)


class OddsCounter(_Player):
    """Follows the pot odds as if every rival held random cards and this round were the last."""

    @compiled
    def act(self, view: BragView) -> Action:
        chance = (view.quality / 100) ** (view.players_in - 1)
        return self.stay_if(chance * (view.pot + view.to_call) > 1.3 * view.to_call)


class Outlaster(_Player):
    """Plays good hands sensibly, and tries to sit the table out with about a third of its bad ones."""

    @compiled
    def act(self, view: BragView) -> Action:
        # The suits pick the bluffs, so that a bluff lasts from one round to the next.
        bluffing = (view.cards[0].suit + view.cards[1].suit + view.cards[2].suit) % 3 == 0
        return self.stay_if(view.percentile > self.usual(view) or (bluffing and view.round <= 4))


class ColdFeet(_Player):
    """Starts soundly, but loses its nerve as the rounds go by and drops even good pairs."""

    @compiled
    def act(self, view: BragView) -> Action:
        if view.round == 1:
            return self.stay_if(view.percentile > self.usual(view))
        return self.stay_if(view.quality > min(96.0, 58 + 7 * view.round + 8 * self.random()))


class Curious(_Player):
    """A sound regular who nearly always pays to see a lone rival's cards."""

    @compiled
    def act(self, view: BragView) -> Action:
        if view.players_in == 2 and self.random() < 0.85:
            return CALL
        return self.stay_if(view.percentile > self.usual(view))
