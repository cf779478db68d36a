"""The steps of a hand that every variant has: its twist's hooks, and the decisions that aren't bets."""

import numpy as np

from arena.cards.riffles import throw_in_sorted
from arena.cards.streams import philox
from arena.compiling.bits import lowest_bit
from arena.compiling.kernel import Record, inlined, kernel
from arena.compiling.pointers import call_address
from arena.games.actions import ACCEPTED, KIND_BITS, KIND_MASK, SAFE
from arena.games.betting.actions import CALLS
from arena.games.betting.hand import end_hand, turn_view_to
from arena.games.betting.raising import ADJUSTMENTS, offer_raise
from arena.games.betting.seats import holds, next_seat, without
from arena.games.table import MAX_SEATS
from arena.games.variants.hook_calls import AFTER_CHOICES, DEAL, PAY, USUAL_CHOICE, hook_address
from arena.games.variants.layout import (
    BETTING,
    CHOOSING,
    CHOSE,
    MAX_FACTS,
    PRIVATE,
    PUBLIC,
    UP_TO_THE_STACK,
)
from arena.games.variants.twist import CHOOSES

NOT_A_BET, CHOICE_TOO_LARGE = range(max(ADJUSTMENTS) + 1, max(ADJUSTMENTS) + 3)
VARIANT_ADJUSTMENTS = ADJUSTMENTS | {
    NOT_A_BET: "this decision is a {view.decision}, at which CALL makes the usual choice",
    CHOICE_TOO_LARGE: "the largest {view.decision} is {view.max_choice}",
}
_CHANCE_ADDRESS = 1 << 56
"""Far from the addresses that shuffles use."""


@kernel
def reset_variant(table: Record) -> None:
    """Once the first cards have been dealt."""
    variant, view, deck = table.variant, table.spot.variant, table.deck
    for seat in range(MAX_SEATS):
        view.card_counts[seat] = variant.hole_cards if holds(table.spot.betting.dealt, seat) else 0
        variant.thrown[seat] = variant.choices[seat] = 0
        for fact in range(MAX_FACTS):
            variant.facts[fact, seat] = 0
    variant.is_settled = False
    variant.event_count = variant.chance_draws = variant.loose = view.round_count = view.asked = 0
    view.deciding = BETTING
    if variant.twist and not variant.is_replayed:
        variant.chance = np.int64(philox(deck.key, _CHANCE_ADDRESS, deck.shuffles, deck.deals)[0])


@kernel
def open_variant_round(table: Record) -> None:
    """Once a round's cards and forced bets are out."""
    view, betting = table.spot.variant, table.spot.betting
    view.round_starts[view.round_count] = betting.move_count
    view.round_count += 1
    _run_hook(table, DEAL)
    if view.round_count - 1 == table.variant.choice_round:
        start_asking(table, CHOOSING, betting.live)


@inlined
def _run_hook(table: Record, hook: int) -> int:
    address = hook_address(table.variant.twist, hook)
    return call_address(address, table, 0) if address else 0


@inlined
def start_asking(table: Record, deciding: int, seats: int) -> None:
    view = table.spot.variant
    if seats:
        view.deciding, view.asked, view.resume_after = deciding, seats, table.spot.betting.to_act


@inlined
def is_asking(table: Record) -> bool:
    return table.spot.variant.deciding != BETTING


@kernel
def turn_to_next_asked(table: Record, raise_bar: int) -> int:
    """They answer from the button's left. Returns the seat."""
    betting = table.spot.betting
    seat = betting.to_act = next_seat(table.spot.variant.asked, betting.button)
    turn_view_to(betting, seat)
    betting.to_call = 0
    offer_raise(betting, raise_bar, 0, 0)
    return seat


@inlined
def note_event(table: Record, kind: int, seat: int, other: int, amount: int) -> None:
    event = table.variant.events[table.variant.event_count]
    table.variant.event_count += 1
    event.kind, event.seat, event.other, event.amount = kind, seat, other, amount
    event.round, event.move_count = table.spot.variant.round_count - 1, table.spot.betting.move_count


@inlined
def finish_answer(table: Record) -> None:
    view, betting = table.spot.variant, table.spot.betting
    view.asked = without(view.asked, betting.to_act)
    if view.asked == 0:
        view.deciding, betting.to_act = BETTING, view.resume_after


@inlined
def verdict_on_usual(action: int) -> int:
    """Any action that isn't of the kind asked for stands for the usual choice."""
    return ACCEPTED if action in (CALLS, SAFE) else NOT_A_BET


@inlined
def usual_choice(table: Record) -> int:
    return min(max(_run_hook(table, USUAL_CHOICE), 0), table.spot.variant.max_choice)


@kernel
def take_choice(table: Record, action: int) -> int:
    seat, most = table.spot.betting.to_act, table.spot.variant.max_choice
    if action & KIND_MASK == CHOOSES:
        wanted = action >> KIND_BITS
        verdict = ACCEPTED if wanted <= most else CHOICE_TOO_LARGE
    else:
        wanted, verdict = usual_choice(table), verdict_on_usual(action)
    table.variant.choices[seat] = min(wanted, most)
    note_event(table, CHOSE, seat, 0, CHOOSES | table.variant.choices[seat] << KIND_BITS)
    finish_answer(table)
    if not is_asking(table):
        _run_hook(table, AFTER_CHOICES)
    return verdict


@kernel
def remove_card(table: Record, seat: int, place: int) -> None:
    counts, hole = table.spot.variant.card_counts, table.holes[seat]
    table.variant.thrown[seat] |= 1 << hole[place]
    counts[seat] -= 1
    for later in range(place, counts[seat]):
        hole[later] = hole[later + 1]


@kernel
def show_variant(table: Record, seat: int, sees_cards: bool) -> None:
    """Overwrites all that the last seat was shown."""
    variant, view, betting = table.variant, table.spot.variant, table.spot.betting
    view.max_choice = 0
    if view.deciding == CHOOSING:
        limit = variant.choice_limit
        view.max_choice = betting.stacks[seat] if limit == UP_TO_THE_STACK else limit
    for fact in range(MAX_FACTS):
        view.own_facts[fact] = variant.facts[fact, seat] if variant.shown_to[fact] == PRIVATE else 0
        if variant.shown_to[fact] == PUBLIC:
            for other in range(MAX_SEATS):
                view.public_facts[fact * MAX_SEATS + other] = variant.facts[fact, other]
    for place in range(view.discard_count):
        view.discards[place] = 0
    view.discard_count, thrown = 0, variant.thrown[seat] if sees_cards else 0
    while thrown:
        view.discards[view.discard_count] = lowest_bit(thrown)
        view.discard_count += 1
        thrown &= thrown - 1


@inlined
def note_unpaid_stacks(table: Record) -> None:
    for seat in range(MAX_SEATS):
        table.variant.unpaid[seat] = table.spot.betting.stacks[seat]


@kernel
def end_variant_hand(table: Record) -> None:
    """Once the pots have been paid. The twist is shown what each seat has won from them."""
    betting = table.spot.betting
    end_hand(betting, table.stakes)
    table.variant.is_settled = True
    _run_hook(table, PAY)
    end_hand(betting, table.stakes)
    if table.deck.imperfect:
        seat = betting.button
        for _ in range(betting.players_dealt):
            seat = next_seat(betting.dealt, seat)
            throw_in_sorted(table.deck, table.holes[seat, : table.spot.variant.card_counts[seat]])
