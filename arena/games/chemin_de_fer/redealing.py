"""Deals hidden cards that fit a view of chemin-de-fer."""

from arena.cards.deck import fresh_deck, set_aside, shuffle_undealt
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.banking.shoes import set_aside_surplus
from arena.games.banking.totals import POINTS_BY_CARD
from arena.games.chemin_de_fer.layout import BANKER, FREE_TOTAL, NATURAL, PLAYING, STOOD, VALUES
from arena.games.chemin_de_fer.rules import add_card, give_card, role_of, value_of

_VALUE_BY_CARD = POINTS_BY_CARD % VALUES


@kernel
def redeal(table: Record, _: int) -> int:
    view, role = table.spot, role_of(table.spot, table.spot.seat)
    fresh_deck(table.deck)
    for value in range(VALUES):
        table.shoe[value] = view.unseen[value]
    for card in view.cards[: view.card_count]:
        add_card(table.held[role], card)
        _count_as_dealt(table, card)
    for card in view.face_up[: view.face_up_count]:
        _count_as_dealt(table, card)
    for value in range(VALUES):
        set_aside_surplus(table.deck, _VALUE_BY_CARD, value, view.unseen[value])
    shuffle_undealt(table.deck)
    if view.asked == PLAYING:
        _deal_to_opponent(table, 1 - role)
    return 1


@inlined
def _count_as_dealt(table: Record, card: int) -> None:
    if not table.replacement:
        set_aside(table.deck, card)
        table.shoe[value_of(card)] += 1


@inlined
def _deal_to_opponent(table: Record, role: int) -> None:
    """His two cards are no natural, and a player's are such that he could draw or stand as he did."""
    view, deck, held = table.spot, table.deck, table.held[role]
    stood = role != BANKER and view.shown == STOOD
    least, most = FREE_TOTAL if stood else 0, NATURAL - 1 if stood or role == BANKER else FREE_TOTAL
    dealt = deck.dealt
    while held.count == 0 or not least <= held.total <= most:
        deck.dealt, held.count, held.total = dealt, 0, 0
        shuffle_undealt(deck)
        give_card(table, role)
        give_card(table, role)
    for card in view.face_up[: view.face_up_count]:
        add_card(held, card)
