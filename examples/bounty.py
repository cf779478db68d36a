"""Try it with: arena tournament --game examples/bounty.py"""

from arena.games.toolkit import Hand, Private, Twist


class Bounty(Twist):
    """Hold'em in which each player has a secret rank. A winner who holds it, or finds it on the board,
    is paid half as much again by the losers, as far as they have chips left."""

    extends = "holdem"
    name = "bounty"
    bounty = Private()  # a bot reads its own as view.bounty, from 2 to 14

    def deal(self, hand: Hand) -> None:
        if hand.street == 0:
            for seat in hand.players:
                self.bounty[seat] = 2 + hand.random(13)

    def pay(self, hand: Hand) -> None:
        gains = sum([gain for gain in hand.won if gain > 0])
        for winner in hand.players:
            if hand.won[winner] > 0 and self.hits(hand, winner):
                for loser in range(hand.seats):
                    if hand.won[loser] < 0:  # winners who split the pot split this too
                        hand.transfer(loser, winner, -hand.won[loser] * hand.won[winner] // (2 * gains))

    def hits(self, hand: Hand, seat: int) -> bool:
        ranks = [card.rank for card in hand.cards(seat)] + [card.rank for card in hand.board]
        return self.bounty[seat] in ranks


GAME = Bounty()
