"""A pontoon hand, and the seats round the table."""

from arena.cards.deck import draw
from arena.compiling.kernel import Record, inlined
from arena.games.banking.totals import ACE, TWENTY_ONE, best_total, points
from arena.games.pontoon.layout import MOST_HANDS


@inlined
def left_of(view: Record, seat: int) -> int:
    return seat + 1 if seat + 1 < view.seats else 0


@inlined
def hand_place(seat: int, number: int) -> int:
    """Where the view has what is public about one of a seat's hands."""
    return seat * MOST_HANDS + number


@inlined
def total_of(hand: Record) -> int:
    return best_total(hand.hard, hand.has_ace)


@inlined
def is_bust(hand: Record) -> bool:
    return hand.hard > TWENTY_ONE


@inlined
def empty(hand: Record) -> None:
    hand.count = hand.hard = 0
    hand.has_ace = False


@inlined
def add_card(hand: Record, card: int) -> None:
    hand.cards[hand.count] = card
    hand.count += 1
    hand.hard += points(card)
    hand.has_ace |= points(card) == ACE


@inlined
def give_card(table: Record, seat: int, number: int) -> None:
    """To the seat's hand of this number."""
    card, hand = draw(table.deck), table.players[seat].hands[number]
    add_card(hand, card)
    table.spot.sizes[hand_place(seat, number)] = hand.count
    table.players[seat].kept |= 1 << card
    table.spot.card_counts[seat] += 1
