"""A blackjack hand: opening it, adding cards, and its total."""

from arena.compiling.kernel import Record, inlined, kernel
from arena.games.banking.totals import ACE, TWENTY_ONE, best_total, dealer_draws, points
from arena.games.blackjack.shoe import expose, take_card


@inlined
def open_hand(hand: Record, stake: int) -> None:
    hand.stake = stake
    hand.hard = hand.card_count = 0
    hand.has_ace = hand.surrendered = False


@inlined
def add_card(hand: Record, card: int) -> None:
    place = hand.card_count
    hand.card_count = place + 1
    hand.hard += points(card)
    hand.has_ace |= points(card) == ACE
    hand.cards[place] = card


@kernel
def deal_to(table: Record, hand: Record) -> None:
    card = take_card(table)
    add_card(hand, card)
    expose(table.spot, card)


@inlined
def play_as_dealer(table: Record, hand: Record) -> None:
    while dealer_draws(hand.hard, hand.has_ace, table.spot.hit_soft_17):
        deal_to(table, hand)


@inlined
def total_of(hand: Record) -> int:
    return best_total(hand.hard, hand.has_ace)


@inlined
def is_two_card_21(hand: Record) -> bool:
    return (hand.card_count == 2) & (total_of(hand) == TWENTY_ONE)


@inlined
def has_natural(box: Record) -> bool:
    """21 after a split is no natural."""
    return box.hand_count == 1 and is_two_card_21(box.hands[0])
