"""Works out the table that `tables` reads. Its figures are whole numbers of steps."""

import numpy as np

from arena.cards.masks import CHOOSE
from arena.compiling.bits import count_bits
from arena.compiling.kernel import Array, kernel, layout
from arena.games.draw.quality.census import DrawCensus, shares_below
from arena.games.draw.quality.effects import BANDS, RANKS, card_effects, mean_discard_effects
from arena.games.draw.quality.subsets import (
    PARTS,
    WHOLE,
    credit_parts,
    find_parts,
    new_part_sums,
    sum_holding_only,
)
from arena.games.draw.ranking import HAND_SIZE, Pack
from arena.progress import progress

BEFORE, AFTER = range(2)
STEPS_A_POINT = 650
_CERTAIN = 100 * STEPS_A_POINT
STEPS_A_BAND = _CERTAIN // (BANDS - 1)

_FIGURES = layout(("quality", "u2", 2), ("percentile", "u2", 2))  # by stage
DRAW_QUALITIES = layout(
    ("discard_effects", "i4", (BANDS, RANKS)),  # by the band of percentiles that the final hand lies in
    ("hands", _FIGURES, int(CHOOSE[-1, HAND_SIZE])),
)


def build_draw_qualities(pack: Pack) -> Array:
    table = np.zeros(1, DRAW_QUALITIES)
    with progress("Building this pack's draw-quality table (first run only)", 3) as advance:
        census = DrawCensus(pack)
        weights = census.exchanged(census.every_hand)
        figures = table["hands"][0, : len(weights)]
        percentiles = _percentiles(np.unique(census.values).searchsorted(census.values), weights)
        bands = percentiles.astype(np.int64) // STEPS_A_BAND
        held_effects, effects = (
            np.rint(_CERTAIN * each).astype(np.int32) for each in card_effects(census, weights, bands)
        )
        table["discard_effects"] = effects
        advance(1)
        after = _qualities_after(census, weights)
        for cards in census.hands.T:
            after += held_effects[bands, cards // 4]
        advance(1)
        before = _qualities_before(census, after) + mean_discard_effects(census, bands, effects)
        before, after = before.clip(0, _CERTAIN), after.clip(0, _CERTAIN)
        figures["quality"] = np.column_stack([before, after])
        figures["percentile"] = np.column_stack([_percentiles(before, census.every_hand), percentiles])
        advance(1)
    return table


def _qualities_after(census: DrawCensus, weights: Array) -> Array:
    order, entries = np.argsort(census.values, kind="stable"), np.zeros(PARTS, np.int64)
    ranked, after = np.zeros((2, len(weights)), np.int64)
    _rate_showdowns(
        census.hands[order], census.values[order], weights[order], new_part_sums(), entries, ranked
    )
    after[order] = ranked
    return after


def _qualities_before(census: DrawCensus, after: Array) -> Array:
    entries, before = np.zeros(PARTS, np.int64), np.zeros_like(after)
    _rate_draws(census.hands, census.discards, census.draws, after, new_part_sums(), entries, before)
    return before


def _percentiles(grades: Array, weights: Array) -> Array:
    return np.rint(_CERTAIN * shares_below(np.bincount(grades, weights)))[grades]


@kernel
def _rate_showdowns(
    hands: Array, values: Array, weights: Array, part_sums: Array, entries: Array, qualities: Array
) -> None:
    """Goes up from the worst hand. Each is scored before and after its equals are counted: a tie is half."""
    start = 0
    while start < len(hands):
        end = start
        while end < len(hands) and values[end] == values[start]:
            end += 1
        _add_beaten(hands[start:end], part_sums, entries, qualities[start:end])
        for number in range(start, end):
            find_parts(hands[number], entries)
            credit_parts(part_sums, entries, weights[number])
        _add_beaten(hands[start:end], part_sums, entries, qualities[start:end])
        start = end
    for number in range(len(hands)):
        find_parts(hands[number], entries)
        qualities[number] = _CERTAIN * qualities[number] / (2 * sum_holding_only(part_sums, entries, 0)) + 0.5


@kernel
def _add_beaten(hands: Array, part_sums: Array, entries: Array, scores: Array) -> None:
    for number in range(len(hands)):
        find_parts(hands[number], entries)
        scores[number] += sum_holding_only(part_sums, entries, 0)


@kernel
def _rate_draws(
    hands: Array, discards: Array, draws: Array, after: Array, part_sums: Array, entries: Array, before: Array
) -> None:
    for number in range(len(hands)):
        find_parts(hands[number], entries)
        credit_parts(part_sums, entries, after[number])
    for number in range(len(hands)):
        find_parts(hands[number], entries)
        total = sum_holding_only(part_sums, entries, WHOLE ^ discards[number])
        before[number] = total / draws[count_bits(discards[number])] + 0.5
