"""The rules of the duel. A hand is one game, and a sitting is one match unless the config asks for more."""

from arena.cards.deck import draw, fresh_deck, set_aside, shuffle, shuffle_undealt
from arena.cards.riffles import throw_in_sorted
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.actions import ACCEPTED, ILLEGAL, SAFE
from arena.games.banking.actions import HITS, STANDS
from arena.games.banking.move_log import log_move
from arena.games.banking.shoes import set_aside_surplus
from arena.games.banking.totals import TWENTY_ONE
from arena.games.duel.pack import VALUE_BY_CARD, VALUES, value_of
from arena.games.table import NOBODY


@kernel
def start_hand(table: Record, hand: int) -> int:
    view, first = table.spot, hand % 2
    if view.undealt == 0:
        if table.matches_begun == table.matches:
            return 0
        _begin_match(table)
    view.hand, view.dealt, view.cut_short = hand, 0b11, False
    table.log.count = 0
    for seat in range(2):
        held = table.held[seat]
        held.total = held.count = view.won[seat] = 0
        held.stood = False
    for seat in (first, 1 - first):
        if view.undealt == 0:
            _cut_short(table)
            return 1
        _give_card(table, seat)
    _ask(table, first)
    return 1


@kernel
def act(table: Record, action: int) -> int:
    view, seat = table.spot, table.spot.to_act
    if action not in (HITS, STANDS, SAFE):
        return ILLEGAL
    log_move(table.log, seat, action or STANDS)
    own, other = table.held[seat], table.held[1 - seat]
    if action != HITS:
        own.stood = True
    elif view.undealt == 0:
        _cut_short(table)
        return ACCEPTED
    else:
        table.face_down[value_of(_give_card(table, seat))] -= 1

    if own.total >= TWENTY_ONE:
        _settle(table, seat if own.total == TWENTY_ONE else 1 - seat)
    elif own.stood and other.stood:
        _settle(table, NOBODY if own.total == other.total else seat if own.total > other.total else 1 - seat)
    else:
        _ask(table, seat if other.stood else 1 - seat)
    return ACCEPTED


@kernel
def show(table: Record, seat: int) -> int:
    _turn_view_to(table, seat, 0)
    return 0


@kernel
def redeal(table: Record, _: int) -> int:
    """The opponent's hidden card leaves him under 21, or the game would be over."""
    view, deck = table.spot, table.deck
    own, other = table.held[view.seat], table.held[1 - view.seat]
    fresh_deck(deck)
    for card in view.cards[: view.card_count]:
        set_aside(deck, card)
        _add_card(own, card)
    for card in view.opponent_cards[: view.opponent_count]:
        set_aside(deck, card)
    for value in range(VALUES):
        set_aside_surplus(deck, VALUE_BY_CARD, value, view.unseen[value])
        table.face_down[value] = view.unseen[value] + (value == value_of(view.cards[0]))
    shuffle_undealt(deck)
    while value_of(deck.cards[deck.dealt]) + view.opponent_total >= TWENTY_ONE:
        shuffle_undealt(deck)
    _add_card(other, draw(deck))
    for card in view.opponent_cards[: view.opponent_count]:
        _add_card(other, card)
    other.stood, table.matches_begun = view.opponent_stood, 1
    return 1


@inlined
def _begin_match(table: Record) -> None:
    shuffle(table.deck)
    table.matches_begun += 1
    table.spot.undealt = table.deck.size
    for value in range(VALUES):
        table.face_down[value] = table.spot.shoe[value]


@inlined
def _give_card(table: Record, seat: int) -> int:
    card = draw(table.deck)
    table.spot.undealt -= 1
    _add_card(table.held[seat], card)
    return card


@inlined
def _add_card(held: Record, card: int) -> None:
    held.cards[held.count] = card
    held.count += 1
    held.total += value_of(card)


@inlined
def _ask(table: Record, seat: int) -> None:
    view = table.spot
    view.to_act = seat
    _turn_view_to(table, seat, 1)
    view.unseen[value_of(view.cards[0])] -= 1


@kernel
def _turn_view_to(table: Record, seat: int, hidden: int) -> None:
    """`hidden` is how many of the opponent's cards are face down."""
    view, own, other = table.spot, table.held[seat], table.held[1 - seat]
    for place in range(max(view.card_count, view.opponent_count)):
        view.cards[place] = view.opponent_cards[place] = 0
    view.seat, view.total, view.card_count = seat, own.total, own.count
    view.opponent_stood, view.opponent_count = other.stood, other.count - hidden
    view.opponent_total = other.total - hidden * value_of(other.cards[0])
    for place in range(own.count):
        view.cards[place] = own.cards[place]
    for place in range(view.opponent_count):
        view.opponent_cards[place] = other.cards[place + hidden]
    for value in range(VALUES):
        view.unseen[value] = table.face_down[value]


@inlined
def _cut_short(table: Record) -> None:
    table.spot.cut_short = True
    _settle(table, NOBODY)


@kernel
def _settle(table: Record, winner: int) -> None:
    """All the cards are shown, and set aside."""
    view = table.spot
    for held in table.held:
        if held.count:
            table.face_down[value_of(held.cards[0])] -= 1
        throw_in_sorted(table.deck, held.cards[: held.count])
    table.games += 1
    if winner != NOBODY:
        view.won[winner], view.won[1 - winner] = 1, -1
        table.wins[winner] += 1
    view.to_act = NOBODY
