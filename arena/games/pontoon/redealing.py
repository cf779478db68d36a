"""Deals hidden cards that fit a view of pontoon.

A deal must agree with every bust, natural and split that has been declared, which few random deals do.
So cards are swapped at random, and a swap that fits worse is usually undone (the Metropolis rule). That
settles on a deal that fits, each about as often as any other.
"""

import math

from arena.cards.deck import fresh_deck, set_aside
from arena.cards.streams import stream_at, uniform
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.banking.totals import ACE, TEN, TWENTY_ONE, points
from arena.games.pontoon.hands import add_card, empty, hand_place, total_of
from arena.games.pontoon.layout import BETTING, BUST, MOST_CARDS, MOST_HANDS, STANDING, THROWING, UNDECLARED

_SWAPS = 300
"""Between looks at whether the deal fits."""
_PENALTY = 4.0
"""A deal that is one point further from fitting is e to this power less likely."""


@kernel
def redeal(table: Record, _: int) -> int:
    view, deck = table.spot, table.deck
    table.next_dealer = view.dealer
    for seat in range(view.seats):
        _restore_bets(table, seat)
    if view.asked == BETTING:
        return 1
    fresh_deck(deck)
    own = table.players[view.seat]
    for number in range(own.hand_count):
        for card in view.own_hands[number * MOST_CARDS :][: view.sizes[hand_place(view.seat, number)]]:
            set_aside(deck, int(card))
            add_card(own.hands[number], card)
    first = deck.dealt
    deck.dealt = view.card_counts.sum()
    _swap_until_it_fits(table, first)
    for seat in range(view.seats):
        _restore_cards_kept(table, seat)
    return 1


@inlined
def _restore_bets(table: Record, seat: int) -> None:
    view, player, stakes = table.spot, table.players[seat], 0
    for number in range(MOST_HANDS):
        if number == 0 or view.sizes[hand_place(seat, number)]:
            player.hand_count += 1
            player.hands[number].bet = 1 + (view.standings[hand_place(seat, number)] == UNDECLARED)
            stakes += player.hands[number].bet
    player.first_bet = view.bets[seat] // stakes
    for number in range(player.hand_count):
        player.hands[number].bet *= player.first_bet


@inlined
def _swap_until_it_fits(table: Record, first: int) -> None:
    """The other seats' cards lie in the deck from `first` to `dealt`."""
    cards, deck = table.deck.cards, table.deck
    stream, swaps, misfit = stream_at(deck.key, 0, 0), 0, _lay_out(table, first)
    while misfit or swaps % _SWAPS:
        one = first + int(uniform(stream, 3 * swaps) * (deck.dealt - first))
        other = first + int(uniform(stream, 3 * swaps + 1) * (deck.size - first))
        cards[one], cards[other] = cards[other], cards[one]
        swapped = _lay_out(table, first)
        if uniform(stream, 3 * swaps + 2) < math.exp(_PENALTY * (misfit - swapped)):
            misfit = swapped
        else:
            cards[one], cards[other] = cards[other], cards[one]
        swaps += 1
    _lay_out(table, first)


@kernel
def _lay_out(table: Record, first: int) -> int:
    """Fills the other seats' hands, and returns by how many points they miss what was declared."""
    view, place, misfit = table.spot, first, 0
    for seat in range(view.seats):
        player = table.players[seat]
        for number in range(player.hand_count if seat != view.seat else 0):
            hand = player.hands[number]
            empty(hand)
            for _ in range(view.sizes[hand_place(seat, number)]):
                add_card(hand, table.deck.cards[place])
                place += 1
            misfit += _total_misfit(hand, view.standings[hand_place(seat, number)])
            misfit += points(hand.cards[0]) != points(player.hands[0].cards[0])  # a split is of equal cards
        player.natural = player.hand_count == 1 and _first_two_make_21(player.hands[0])
        if seat != view.seat and _has_declared(view, seat):
            misfit += TWENTY_ONE - total_of(player.hands[0]) if view.naturals[seat] else player.natural
    return misfit


@inlined
def _first_two_make_21(hand: Record) -> bool:
    first, second = points(hand.cards[0]), points(hand.cards[1])
    return min(first, second) == ACE and max(first, second) == TEN


@inlined
def _total_misfit(hand: Record, standing: int) -> int:
    within_21 = hand.hard if standing == STANDING else hand.hard - points(hand.cards[hand.count - 1])
    return max(within_21 - TWENTY_ONE, 0) + (max(TWENTY_ONE + 1 - hand.hard, 0) if standing == BUST else 0)


@inlined
def _has_declared(view: Record, seat: int) -> bool:
    """The dealer declares a natural at once, and a player when his turn comes."""
    if seat == view.dealer or view.asked == THROWING:
        return seat == view.dealer or not view.naturals[view.dealer]
    return _turn(view, seat) < _turn(view, view.seat)


@inlined
def _turn(view: Record, seat: int) -> int:
    return (seat - view.dealer - 1) % view.seats


@inlined
def _restore_cards_kept(table: Record, seat: int) -> None:
    """The dealer throws in first, and then each seat to his left."""
    view, player = table.spot, table.players[seat]
    if view.asked == THROWING and seat == view.seat:
        for card in view.cards[: view.card_count]:
            player.kept |= 1 << card
    elif view.asked != THROWING or _turn(view, seat + 1) > _turn(view, view.seat + 1):
        for hand in player.hands[: player.hand_count]:
            for card in hand.cards[: hand.count]:
                player.kept |= 1 << int(card)
