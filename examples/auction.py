"""Try it with: arena tournament --game examples/auction.py"""

from arena import HoldemView
from arena.games.toolkit import Hand, Public, Twist, sealed_choice

bid = sealed_choice("bid", street=1)  # a bot answers bid(12) where view.decision == "bid"


class Auction(Twist):
    """Hold'em with a sealed bid on the flop. The highest bidder gets a third hole card, and puts the
    second highest bid into the pot. Bidders who tie each do."""

    extends = "holdem"
    name = "auction"
    choice = bid
    bids = Public()  # bots read them afterwards, as view.bids[seat]

    def usual_choice(self, view: HoldemView) -> float:
        return view.pot / 2

    def after_choices(self, hand: Hand) -> None:
        bids = sorted([hand.choices[seat] for seat in hand.players])
        for seat in hand.players:
            self.bids[seat] = hand.choices[seat]
            if hand.choices[seat] == bids[-1]:
                hand.put_in_pot(seat, bids[-2])
                hand.give(seat, hand.draw())


GAME = Auction()
