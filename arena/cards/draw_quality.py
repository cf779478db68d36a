"""The quality and percentile of every hand of five-card draw, before and after the exchange.

The opponent is a random hand that has made the usual exchange. After the exchange, quality is the chance
of beating it, given that it ends with none of the same cards; what either player discarded is ignored.
Before the exchange, quality is the mean of that over all the ways that one's own usual draw can fall.
"""

from functools import cache
from math import comb

import numpy as np

from arena.cards.draw_census import DrawCensus, shares_below
from arena.cards.subsets import PARTS, WHOLE, credit_parts, find_parts, new_ledger, sum_holding_only
from arena.cards.table_store import open_table
from arena.cards.wild_poker import HAND_SIZE, Pack
from arena.compiling.bits import count_bits
from arena.compiling.kernel import Array, kernel, layout
from arena.locations import cache_folder
from arena.progress import progress

_VERSION = 1  # changes with the table's layout or meaning
BEFORE, AFTER = range(2)
STEPS_A_POINT = 650
_CERTAIN = 100 * STEPS_A_POINT
FIGURES = layout(("quality", "u2", 2), ("percentile", "u2", 2))
"""Each is by stage, in steps."""


@cache
def draw_figures(pack: Pack) -> Array:
    """FIGURES for each hand_number. They are built once for each pack, into the cache folder."""
    if not (pack.wild or pack.five_of_a_kind):
        return draw_figures(Pack())
    name = f"draw-quality-{_VERSION}-{pack.jokers}{pack.deuces_wild:d}{pack.five_of_a_kind:d}.bin"
    table = layout(("hands", FIGURES, comb(pack.size, HAND_SIZE)))
    return open_table(cache_folder() / name, table, lambda: _build(pack))["hands"][0]


def _build(pack: Pack) -> Array:
    with progress("Building this pack's draw-quality table (first run only)", 3) as advance:
        census = DrawCensus(pack)
        weights = census.exchanged(census.every_hand)
        advance(1)
        entries = np.zeros(PARTS, np.int64)
        before, after = np.zeros((2, len(weights)), np.int64)
        order = np.argsort(census.values, kind="stable")
        values = census.values[order]
        ranked = np.zeros_like(after)
        _rate_showdowns(census.hands[order], values, weights[order], new_ledger(), entries, ranked)
        after[order] = ranked
        advance(1)
        _rate_draws(census.hands, census.discards, census.draws, after, new_ledger(), entries, before)
        figures = np.zeros(len(weights), FIGURES)
        figures["quality"][:, BEFORE], figures["quality"][:, AFTER] = before, after
        figures["percentile"][:, BEFORE] = _percentiles(before, census.every_hand)
        figures["percentile"][:, AFTER] = _percentiles(np.unique(values).searchsorted(census.values), weights)
        advance(1)
    return figures


def _percentiles(grades: Array, weights: Array) -> Array:
    return np.rint(_CERTAIN * shares_below(np.bincount(grades, weights)))[grades]


@kernel
def _rate_showdowns(
    hands: Array, values: Array, weights: Array, ledger: Array, entries: Array, qualities: Array
) -> None:
    """Goes up from the worst hand. Each is scored before and after its equals are counted: a tie is half."""
    start = 0
    while start < len(hands):
        end = start
        while end < len(hands) and values[end] == values[start]:
            end += 1
        _add_beaten(hands[start:end], ledger, entries, qualities[start:end])
        for number in range(start, end):
            find_parts(hands[number], entries)
            credit_parts(ledger, entries, weights[number])
        _add_beaten(hands[start:end], ledger, entries, qualities[start:end])
        start = end
    for number in range(len(hands)):
        find_parts(hands[number], entries)
        qualities[number] = _CERTAIN * qualities[number] / (2 * sum_holding_only(ledger, entries, 0)) + 0.5


@kernel
def _add_beaten(hands: Array, ledger: Array, entries: Array, scores: Array) -> None:
    for number in range(len(hands)):
        find_parts(hands[number], entries)
        scores[number] += sum_holding_only(ledger, entries, 0)


@kernel
def _rate_draws(
    hands: Array, discards: Array, draws: Array, after: Array, ledger: Array, entries: Array, before: Array
) -> None:
    for number in range(len(hands)):
        find_parts(hands[number], entries)
        credit_parts(ledger, entries, after[number])
    for number in range(len(hands)):
        find_parts(hands[number], entries)
        total = sum_holding_only(ledger, entries, WHOLE ^ discards[number])
        before[number] = total / draws[count_bits(discards[number])] + 0.5
