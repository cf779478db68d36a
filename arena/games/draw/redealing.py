"""Deals hidden cards that fit a view of five-card draw."""

from arena.cards.deck import draw, fresh_deck
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.betting.hand import redeal_hands, set_aside_all
from arena.games.betting.seats import holds
from arena.games.draw.exchange import MAX_DISCARDS
from arena.games.draw.hands import fill_hand, sort_hand
from arena.games.draw.ranking import HAND_SIZE
from arena.games.draw.rules import show_own_cards


@kernel
def redeal(table: Record, _: int) -> int:
    view, betting, deck = table.spot, table.spot.betting, table.deck
    fresh_deck(deck)
    if not (set_aside_all(deck, betting.cards) and set_aside_all(deck, view.discards[: view.discard_count])):
        return 0
    redeal_hands(deck, betting, table.hands)
    for seat in range(betting.seats):
        if holds(betting.dealt, seat):
            _undo_exchange(table, seat)
    show_own_cards(table, betting.seat)
    return 1


@inlined
def _undo_exchange(table: Record, seat: int) -> None:
    """Works back from the hand that a seat holds now. Its first cards stand for those that it drew."""
    view, held, dealt = table.spot, table.hands[seat], table.dealt_hands[seat]
    drawn, thrown = max(view.drawn[seat], 0), 0
    for place in range(HAND_SIZE):
        dealt[place] = held[place]
    for place in range(MAX_DISCARDS):
        table.replacements[seat, place] = held[place] if place < drawn else draw(table.deck)
        if place < drawn:
            dealt[place] = view.discards[place] if seat == view.betting.seat else draw(table.deck)
            thrown |= 1 << dealt[place]
    sort_hand(dealt)
    for place in range(HAND_SIZE):
        table.discarded[seat] |= (thrown >> dealt[place] & 1) << place
    table.values[seat] = fill_hand(table, seat, table.discarded[seat], held)
