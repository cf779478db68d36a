"""The steps of hold'em that house rules replace. `holdem/rules.py` has the order in which they come."""

from arena.cards.deck import draw, fresh_deck
from arena.cards.masks import card_at_bit, card_bit
from arena.compiling.bits import count_bits, lowest_bit
from arena.compiling.kernel import Array, Record, inlined, kernel
from arena.games.actions import ACCEPTED, ILLEGAL, KIND_BITS, KIND_MASK
from arena.games.betting.discards import DISCARDS
from arena.games.betting.hand import set_aside_all
from arena.games.betting.layout import MAX_HAND_CARDS
from arena.games.betting.pots import award_pots
from arena.games.betting.raising import NO_RAISING
from arena.games.betting.rounds import LAST_RAISE, offer_next_turn, take_action
from arena.games.betting.seats import holds, without
from arena.games.holdem.layout import BOARD_CARDS, BOARD_SIZES, FLOP
from arena.games.holdem.variant.asking import ROUGH_QUALITY, USUAL_DISCARD, VALUE, WHOLE, ask, situation_at
from arena.games.holdem.variant.layout import AFTER_FLOP
from arena.games.table import MAX_SEATS
from arena.games.variants.hook_calls import BOARD_GOES_ON, STRENGTH, call_on_cards, hook_address
from arena.games.variants.layout import CHOOSING, DISCARDED, DISCARDING, MAX_BOARD
from arena.games.variants.steps import (
    end_variant_hand,
    finish_answer,
    is_asking,
    note_event,
    note_unpaid_stacks,
    open_variant_round,
    remove_card,
    reset_variant,
    show_variant,
    start_asking,
    take_choice,
    turn_to_next_asked,
    verdict_on_usual,
)


@inlined
def hole_cards(table: Record) -> int:
    return table.variant.hole_cards


@inlined
def open_hand(table: Record) -> None:
    reset_variant(table)
    table.spot.has_discarded = 0
    open_variant_round(table)


@inlined
def close_street(table: Record) -> None:
    pass


@inlined
def open_street(table: Record) -> None:
    view = table.spot
    open_variant_round(table)
    if view.board_count > BOARD_CARDS and view.betting.move_count >= LAST_RAISE:
        view.betting.waiting = 0  # the history has no room for more betting


@inlined
def offer_turn(table: Record) -> bool:
    """A twist's choices come before a street's betting, and the discards after it."""
    if not is_asking(table):
        if offer_next_turn(table.spot.betting, table.stakes):
            return True
        start_asking(table, DISCARDING, _due_to_discard(table))
    if is_asking(table):
        turn_to_next_asked(table, NO_RAISING)
    return is_asking(table)


@inlined
def _due_to_discard(table: Record) -> int:
    betting, seats = table.spot.betting, 0
    if table.discard == betting.street + 1 and betting.players_in > 1:
        for seat in range(betting.seats):
            seats |= (holds(betting.live, seat) and _must_discard(table, seat)) << seat
    return seats


@inlined
def _must_discard(table: Record, seat: int) -> bool:
    view = table.spot
    is_to_come = view.betting.street < table.discard and not holds(view.has_discarded, seat)
    return is_to_come and view.variant.card_counts[seat] > table.variant.least_cards


@inlined
def take_answer(table: Record, action: int) -> int:
    deciding = table.spot.variant.deciding
    if deciding == CHOOSING:
        return take_choice(table, action)
    if deciding == DISCARDING:
        return _take_discard(table, action)
    return take_action(table.spot.betting, table.stakes, action)


@kernel
def _take_discard(table: Record, action: int) -> int:
    view = table.spot
    seat = view.betting.to_act
    if action & KIND_MASK == DISCARDS:
        places, verdict = action >> KIND_BITS, ACCEPTED
        if count_bits(places) != 1 or lowest_bit(places) >= view.variant.card_counts[seat]:
            return ILLEGAL
        place = lowest_bit(places)
    else:
        card, place = card_at_bit(lowest_bit(ask(USUAL_DISCARD, view.situation))), 0
        verdict = verdict_on_usual(action)
        while table.holes[seat, place] != card:
            place += 1
    note_event(table, DISCARDED, seat, table.holes[seat, place], DISCARDS | 1 << place << KIND_BITS)
    remove_card(table, seat, place)
    view.has_discarded |= 1 << seat
    finish_answer(table)
    return verdict


@inlined
def is_last_street(table: Record) -> bool:
    view, hook = table.spot, hook_address(table.variant.twist, BOARD_GOES_ON)
    if view.board_count < BOARD_CARDS:
        return False
    if not hook or view.board_count == MAX_BOARD or table.deck.dealt == table.deck.size:
        return True
    return call_on_cards(hook, card_bit(view.board[view.board_count - 1]), view.board_mask, 0) == 0


@inlined
def _mask(cards: Array) -> int:
    mask = 0
    for card in cards:
        mask |= card_bit(card)
    return mask


@kernel
def write_situation(table: Record, seat: int, words: Array) -> None:
    """A hand that is shown is judged without its discards, which stay secret."""
    view, betting, situation = table.spot, table.spot.betting, situation_at(words.ctypes.data)
    counts, twist = view.variant.card_counts, table.variant.twist
    situation.holding, situation.board = _mask(table.holes[seat, : counts[seat]]), view.board_mask
    situation.dead = 0
    thrown = 0 if holds(betting.showing, seat) else table.variant.thrown[seat]
    while thrown:
        situation.dead |= card_bit(lowest_bit(thrown))
        thrown &= thrown - 1
    situation.flop = (
        _mask(view.board[: min(view.board_count, BOARD_SIZES[FLOP])]) if table.discard == AFTER_FLOP else 0
    )
    situation.twist = twist if hook_address(twist, STRENGTH) or hook_address(twist, BOARD_GOES_ON) else 0
    is_judged = situation.twist and view.board_count >= BOARD_CARDS
    situation.last = card_bit(view.board[view.board_count - 1]) if is_judged else 0
    most = table.variant.least_cards
    for other in range(betting.seats):
        if holds(without(betting.live, seat) or betting.dealt, other):
            most = max(most, counts[other] + holds(view.has_discarded, other))
    situation.rival_cards, situation.must_discard = min(most, MAX_HAND_CARDS), _must_discard(table, seat)
    situation.discard, situation.must_use, situation.lowest = table.discard, table.must_use, table.lowest


@kernel
def show_own_cards(table: Record, seat: int) -> None:
    view, betting = table.spot, table.spot.betting
    betting.card_count = view.variant.card_counts[seat]
    for place in range(MAX_HAND_CARDS):
        betting.cards[place] = table.holes[seat, place] if place < betting.card_count else 0
    write_situation(table, seat, view.situation)
    show_variant(table, seat, True)


@inlined
def show_hand(table: Record, seat: int) -> None:
    betting = table.spot.betting
    shown = table.spot.hands_shown[betting.shown_count]
    betting.shown_count += 1
    shown.seat, shown.card_count = seat, table.spot.variant.card_counts[seat]
    for place in range(MAX_HAND_CARDS):
        shown.cards[place] = table.holes[seat, place] if place < shown.card_count else 0
    write_situation(table, seat, shown.situation)


@inlined
def value_of(table: Record, seat: int) -> int:
    write_situation(table, seat, table.spot.situation)
    return ask(VALUE, table.spot.situation)


@inlined
def is_weak(table: Record, seat: int) -> bool:
    """The public record mustn't depend on a seat's discards."""
    write_situation(table, seat, table.spot.situation)
    situation_at(table.spot.situation.ctypes.data).dead = 0
    return 2 * ask(ROUGH_QUALITY, table.spot.situation) < WHOLE


@inlined
def pay_out(table: Record) -> None:
    note_unpaid_stacks(table)
    award_pots(table.spot.betting, table.values)
    end_variant_hand(table)


@kernel
def redeal(table: Record, _: int) -> int:
    """The others' discards stay in the deck, where they are as good as unknown."""
    view, betting, deck = table.spot, table.spot.betting, table.deck
    discards = view.variant.discards[: view.variant.discard_count]
    fresh_deck(deck)
    for known in (betting.cards[: betting.card_count], view.board[: view.board_count], discards):
        if not set_aside_all(deck, known):
            return 0
    for card in discards:
        table.variant.thrown[betting.seat] |= 1 << card
    for seat in range(MAX_SEATS):
        for place in range(view.variant.card_counts[seat]):
            table.holes[seat, place] = betting.cards[place] if seat == betting.seat else draw(deck)
    show_own_cards(table, betting.seat)
    return 1
