"""Rebuilds a round of blackjack from a view, with a new hole card and a new order of the shoe."""

from arena.cards.deck import MAX_CARDS, fresh_deck, set_aside, shuffle_undealt
from arena.cards.notation import parse_cards
from arena.compiling.kernel import Record, inlined, kernel
from arena.compiling.pointers import call_address
from arena.games.actions import KIND_BITS
from arena.games.banking.actions import BETS
from arena.games.banking.shoes import count_undealt, set_aside_surplus
from arena.games.banking.totals import ACE, TEN, VALUE_BY_CARD, card_value, points
from arena.games.blackjack.layout import BETTING, PLAYING, SEAT_SHIFT, VALUES
from arena.games.blackjack.rules import ask_for_bet

_HARMLESS_HOLE_CARD = int(parse_cards("7s")[0])


@kernel
def redeal(table: Record, act: int) -> int:
    """Calls `act` by its address, since to call it by name would compile the rules again."""
    _play_again(table, act)
    _rebuild_shoe(table)
    if table.spot.peek and table.spot.decision != BETTING:
        _deal_hole_card(table)
    return 1


@inlined
def _play_again(table: Record, act: int) -> None:
    """The view has the round's actions and its face-up cards, from which the rules lay out the hands."""
    view, deck = table.spot, table.deck
    actions, exposed, bettors = view.action_count, view.move_count, 0
    for seat in range(view.seats):
        table.boxes[seat].funds = view.bankrolls[seat]
        bettors += view.bets[seat] > 0
        view.records[seat].entered -= view.bets[seat] > 0  # the rules count it again
    view.action_count = view.move_count = 0
    ask_for_bet(table, 0)
    for action in view.actions[:actions]:
        deck.dealt, table.ready = 0, MAX_CARDS
        for place in range(min(exposed - view.move_count, MAX_CARDS)):
            deck.cards[place] = view.moves[view.move_count + place]
        if view.decision == BETTING:
            deck.cards[2 * bettors + 1] = _HARMLESS_HOLE_CARD
        kind = action & (1 << SEAT_SHIFT) - 1
        call_address(act, table, kind | (view.bets[view.to_act] << KIND_BITS if kind == BETS else 0))


@inlined
def _rebuild_shoe(table: Record) -> None:
    view, deck = table.spot, table.deck
    fresh_deck(deck)
    for card in view.moves[: view.move_count]:
        if count_undealt(deck, VALUE_BY_CARD, card_value(card)) > _unseen(view, card_value(card)):
            set_aside(deck, card)
    for value in range(2, VALUES):
        set_aside_surplus(deck, VALUE_BY_CARD, value, _unseen(view, value))
    for place in range(deck.dealt // 2):  # a refill expects the discards to lie first
        other = deck.dealt - 1 - place
        deck.cards[place], deck.cards[other] = deck.cards[other], deck.cards[place]
    shuffle_undealt(deck)
    table.ready = deck.size


@kernel
def _unseen(view: Record, value: int) -> int:
    count = view.shoe[value] - view.discarded[value]
    for card in view.moves[: view.move_count]:
        count -= card_value(card) == value
    return count


@inlined
def _deal_hole_card(table: Record) -> None:
    """Once the players are playing, the dealer has peeked and found no natural."""
    deck, up = table.deck, table.dealer.hard
    while (
        table.spot.decision == PLAYING
        and up * points(deck.cards[deck.dealt]) == ACE * TEN
        and up in (ACE, TEN)
    ):
        shuffle_undealt(deck)
    table.hole = deck.cards[deck.dealt]
    deck.dealt += 1
