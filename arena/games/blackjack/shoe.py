"""The shoe: when it is shuffled, how it is refilled, and what the table has seen of it."""

import numpy as np

from arena.cards.deck import shuffle
from arena.cards.notation import DECK_SIZE
from arena.cards.streams import philox
from arena.compiling.bits import wide_product
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.banking.totals import card_value
from arena.games.blackjack.layout import VALUES

_CARDS_A_WORD = 2
_CARDS_AHEAD = 4 * _CARDS_A_WORD


@inlined
def prepare_shoe(table: Record) -> None:
    """Before the bets, so that the players know of a shuffle."""
    view, deck = table.spot, table.deck
    view.shuffled = deck.shuffles == 0 or table.refilled or deck.size - deck.dealt < table.shuffle_below
    if not view.shuffled:
        for place in range(view.move_count):
            view.discarded[card_value(view.moves[place])] += 1
        view.discard_count += view.move_count
        view.shuffled = table.counting_dealer and _favours_players(view)
    if view.shuffled:
        _shuffle(table)
    view.move_count = 0


@inlined
def _shuffle(table: Record) -> None:
    deck, coming = table.deck, table.coming_words
    words = (
        philox(deck.key, 0, 1, deck.deals)
        if deck.shuffles == 0
        else (coming[0], coming[1], coming[2], coming[3])
    )
    shuffle(deck)
    _take_back_discards(table.spot)
    table.refilled = False
    _shuffle_ahead(table, words)
    # The processor works these out while this round is played, so the next shuffle needn't wait for them.
    coming[0], coming[1], coming[2], coming[3] = philox(deck.key, 0, deck.shuffles + 1, deck.deals)


@inlined
def _favours_players(view: Record) -> bool:
    """Whether Hi-Lo's true count is +1 or more, by the cards that are left."""
    surplus = 0
    for value in range(2, VALUES):
        surplus += ((value >= 10) - (value <= 6)) * (view.shoe[value] - view.discarded[value])
    return surplus * DECK_SIZE >= view.shoe_size - view.discard_count


@inlined
def _take_back_discards(view: Record) -> None:
    view.shuffles += 1
    view.discard_count = 0
    for value in range(VALUES):
        view.discarded[value] = 0


@inlined
def take_card(table: Record) -> int:
    """The next card, face down."""
    deck = table.deck
    if deck.dealt == table.ready:
        _ready_more_cards(table)
    card = deck.cards[np.uint64(deck.dealt)]
    deck.dealt += 1
    return card


@inlined
def expose(view: Record, card: int) -> None:
    place = view.move_count
    view.move_count = place + 1
    view.moves[np.uint64(place)] = card


@kernel
def _ready_more_cards(table: Record) -> None:
    deck = table.deck
    if deck.dealt == deck.size:
        _refill(table)
    # A refill has addresses of its own, so that it leaves the later shoes as they were.
    address = -table.spot.move_count if table.refilled else deck.dealt
    _shuffle_ahead(table, philox(deck.key, address, deck.shuffles, deck.deals))


@inlined
def _shuffle_ahead(table: Record, words: tuple[np.uint64, ...]) -> None:
    """Some steps of a Fisher-Yates shuffle. Taken one a card, they would keep the deal waiting."""
    deck = table.deck
    if deck.stacked or (deck.imperfect and not table.refilled):
        table.ready = deck.size
        return
    cards, place, size = deck.cards, np.uint64(deck.dealt), np.uint64(deck.size)
    table.ready = min(deck.dealt + _CARDS_AHEAD, deck.size)
    for word in words:
        for _ in range(_CARDS_A_WORD):
            if place < size:
                skipped, word = wide_product(word, size - place)
                cards[place], cards[place + skipped] = cards[place + skipped], cards[place]
                place += np.uint64(1)


@inlined
def _refill(table: Record) -> None:
    """Puts the discards back. If every card is on the table, a second pack like the first is brought."""
    view, deck = table.spot, table.deck
    for place in range(deck.size // 2):
        other = deck.size - 1 - place
        deck.cards[place], deck.cards[other] = deck.cards[other], deck.cards[place]
    if view.discard_count > 0:
        deck.dealt = deck.size - view.discard_count
        _take_back_discards(view)
    else:
        deck.dealt = 0
        view.discard_count -= deck.size
        for value in range(VALUES):
            view.discarded[value] -= view.shoe[value]
    table.refilled = True
    deck.thrown = deck.chosen = 0
