"""The steps that a twist adds to brag. `rules.py` has the order in which they come."""

from arena.cards.brag import BRAG_HANDS, hand_index
from arena.compiling.kernel import Record, inlined, kernel
from arena.compiling.pointers import record_caster
from arena.games.betting.raising import CAPPED, NO_RAISING
from arena.games.betting.seats import holds
from arena.games.variants.steps import (
    is_asking,
    open_variant_round,
    reset_variant,
    show_variant,
    take_choice,
    turn_to_next_asked,
)

ranking_at = record_caster(BRAG_HANDS)


@inlined
def open_round(table: Record) -> None:
    if table.spot.betting.street == 0:
        reset_variant(table)
    open_variant_round(table)
    _rank_again(table)


@kernel
def _rank_again(table: Record) -> None:
    """`ranked` keeps the usual value, which names the hand's class."""
    for seat in range(table.spot.betting.seats):
        if holds(table.spot.betting.dealt, seat):
            hole, ranked = table.holes[seat], table.ranked[seat]
            index = hand_index(hole[0], hole[1], hole[2])
            twisted = ranking_at(table.strengths).hands[index]
            ranked.value, table.values[seat] = ranking_at(table.ranking).hands[index].value, twisted.value
            ranked.quality, ranked.percentile = twisted.quality, twisted.percentile


@inlined
def offer_choice(table: Record) -> bool:
    if is_asking(table):
        table.spot.can_see = False
        turn_to_next_asked(table, CAPPED if table.spot.traditional else NO_RAISING)
    return is_asking(table)


@inlined
def take_a_choice(table: Record, action: int) -> int:
    verdict = take_choice(table, action)
    _rank_again(table)
    return verdict


@inlined
def show_twist(table: Record, seat: int) -> None:
    show_variant(table, seat, not holds(table.spot.blind, seat))
