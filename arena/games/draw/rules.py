"""The rules of five-card draw: the deal, a round of betting, the exchange, another, and the showdown."""

from arena.cards.deck import draw, shuffle
from arena.cards.riffles import throw_in
from arena.compiling.bits import count_bits
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.actions import ACCEPTED, ILLEGAL, KIND_BITS, KIND_MASK, SAFE
from arena.games.betting.actions import CALLS
from arena.games.betting.discards import DISCARDS
from arena.games.betting.hand import (
    add_shown,
    end_hand,
    note_showdown,
    post_antes,
    seat_players,
    throw_in_hands,
    turn_view_to,
)
from arena.games.betting.pots import award_pots
from arena.games.betting.raising import NO_RAISING, offer_raise
from arena.games.betting.rounds import offer_next_turn, open_first_round, open_next_round, take_action
from arena.games.betting.seats import holds, next_seat
from arena.games.draw.exchange import MAX_DISCARDS, NO_PROSPECT, usual_exchange
from arena.games.draw.hands import fill_hand, own_figures, pick_cards, public_figures, sort_hand
from arena.games.draw.layout import NOT_DRAWN
from arena.games.draw.luck import measure_luck
from arena.games.draw.ranking import HAND_SIZE


@kernel
def start_hand(table: Record, hand: int) -> int:
    betting = table.spot.betting
    betting.hand = hand
    if not seat_players(betting, table.stakes):
        return 0
    _deal(table)
    post_antes(betting, table.stakes)
    if table.luck_samples:
        measure_luck(table)
    if table.spot.first_round:
        open_first_round(betting, table.stakes)
        _move_on(table)
    else:
        _offer_exchange(table, next_seat(betting.live, betting.button))
    return 1


@kernel
def act(table: Record, action: int) -> int:
    if table.spot.exchanging:
        return _take_discards(table, action)
    verdict = take_action(table.spot.betting, table.stakes, action)
    if verdict != ILLEGAL:
        _move_on(table)
    return verdict


@kernel
def show(table: Record, seat: int) -> int:
    betting = table.spot.betting
    turn_view_to(betting, seat)
    if betting.dealt:
        show_own_cards(table, seat)
    betting.shown_count = 0
    for other in range(betting.seats):
        if holds(betting.showing, other):
            quality, percentile = public_figures(table, other)
            add_shown(betting, other, table.hands[other], quality, percentile)
    return 0


@inlined
def _deal(table: Record) -> None:
    """Each seat's replacements are set aside at once, so they don't depend on what the others draw."""
    betting = table.spot.betting
    shuffle(table.deck)
    for seat in range(betting.seats):
        table.spot.drawn[seat], table.discarded[seat] = NOT_DRAWN, 0
    seat = betting.button
    for _ in range(betting.players_dealt):
        seat = next_seat(betting.dealt, seat)
        for place in range(HAND_SIZE):
            table.dealt_hands[seat, place] = draw(table.deck)
        sort_hand(table.dealt_hands[seat])
        table.values[seat] = fill_hand(table, seat, 0, table.hands[seat])
    for _ in range(betting.players_dealt):
        seat = next_seat(betting.dealt, seat)
        for place in range(MAX_DISCARDS):
            table.replacements[seat, place] = draw(table.deck)


@kernel
def _move_on(table: Record) -> None:
    betting = table.spot.betting
    if offer_next_turn(betting, table.stakes):
        show_own_cards(table, betting.to_act)
        return
    first = next_seat(betting.live, betting.button)
    if betting.players_in > 1 and table.spot.drawn[first] == NOT_DRAWN:
        _offer_exchange(table, first)
    else:
        _settle(table)


@inlined
def _offer_exchange(table: Record, seat: int) -> None:
    betting = table.spot.betting
    table.spot.exchanging = True
    betting.to_act, betting.to_call = seat, 0
    offer_raise(betting, NO_RAISING, 0, 0)
    turn_view_to(betting, seat)
    show_own_cards(table, seat)


@kernel
def _take_discards(table: Record, action: int) -> int:
    """A call stands pat."""
    view, betting = table.spot, table.spot.betting
    seat, discards = betting.to_act, action >> KIND_BITS
    allowed = action & KIND_MASK == DISCARDS and discards >> HAND_SIZE == 0
    if not (allowed or action in (CALLS, SAFE)) or count_bits(discards) > MAX_DISCARDS:
        return ILLEGAL
    table.discarded[seat], view.drawn[seat] = discards, count_bits(discards)
    table.values[seat] = fill_hand(table, seat, discards, table.hands[seat])
    for place in range(HAND_SIZE):
        if discards >> place & 1:
            throw_in(table.deck, table.dealt_hands[seat, place])

    following = next_seat(betting.live, seat)
    if view.drawn[following] == NOT_DRAWN:
        _offer_exchange(table, following)
        return ACCEPTED
    view.exchanging = False
    if table.spot.first_round:
        open_next_round(betting, table.stakes)
    else:
        open_first_round(betting, table.stakes)
    _move_on(table)
    return ACCEPTED


@kernel
def show_own_cards(table: Record, seat: int) -> None:
    view, betting, hand = table.spot, table.spot.betting, table.hands[seat]
    betting.card_count = HAND_SIZE
    for place in range(HAND_SIZE):
        betting.cards[place] = hand[place]
    view.value = table.values[seat]
    usual, view.prospect = 0, NO_PROSPECT
    if view.drawn[seat] == NOT_DRAWN:
        usual, view.prospect = usual_exchange(hand, view.value, view.wild)
    view.usual_count = pick_cards(hand, usual, view.usual_discards)
    view.discard_count = pick_cards(table.dealt_hands[seat], table.discarded[seat], view.discards)
    view.quality, view.percentile = own_figures(table, seat, view.discards[: view.discard_count])


@kernel
def _settle(table: Record) -> None:
    betting = table.spot.betting
    if betting.players_in > 1:
        for seat in range(betting.seats):
            if holds(betting.live, seat):
                bluffed = holds(betting.raised, seat) and public_figures(table, seat)[0] < 50
                note_showdown(betting, seat, bluffed)
    award_pots(betting, table.values)
    end_hand(betting, table.stakes)
    if table.deck.imperfect:
        throw_in_hands(table.deck, betting, table.hands)
