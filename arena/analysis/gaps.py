"""Sets one bot's sums beside another's, part by part."""

from collections.abc import Mapping

import numpy as np

from arena.analysis.sums import AMOUNT, COUNT, FREQUENCY, OPPONENT, OVERALL
from arena.compiling.kernel import Array
from arena.games.tracking import Split
from arena.ranking.intervals import ALPHA, Estimate, finite, holm, interval, student_chances
from arena.runs.storage.database import Row

FEWEST_HANDS = 100
"""For a part's gap to count as clear. Among fewer, one large pot that is missing can look like a leak."""

_ONLY_OF_DECISIONS = ("rank", "situation", "does", "instead")

BySplit = Mapping[str, Array]
"""One bot's amounts and counts, by block and part."""


def part_rows(
    splits: Mapping[str, Split], own: BySplit, beside: BySplit, scale: float, at_risk: float = 0
) -> list[Row]:
    """The first is for all its hands, and its intervals allow for unseen pots of the size `at_risk`."""
    has_opponents = OPPONENT in own and np.count_nonzero(own[OPPONENT][COUNT].sum(axis=0)) > 1
    names = [name for name in splits if name != FREQUENCY and (name != OPPONENT or has_opponents)]
    with np.errstate(divide="ignore", invalid="ignore"):
        compared = [
            _compare(splits[name], own, beside, scale, at_risk if name == OVERALL else 0) for name in names
        ]
    rows, chances = [row for each, _ in compared for row in each], np.hstack([each for _, each in compared])
    clear = [chances[0] <= ALPHA, *holm(chances[1:], ALPHA)]
    return [
        row | {"cost": None, "clear": bool(is_clear), **dict.fromkeys(_ONLY_OF_DECISIONS)}
        for row, is_clear in zip(rows, clear, strict=True)
    ]


def _compare(
    split: Split, own: BySplit, beside: BySplit, scale: float, at_risk: float
) -> tuple[list[Row], Array]:
    """The rows, and the chance that each gap is only luck. A part's mean is what it adds to the result."""
    both = [(each[split.name], each[OVERALL]) for each in (own, beside)]
    hands, beside_hands = (sums[COUNT].sum(axis=0) for sums, _ in both)
    share, beside_share = (sums[COUNT].sum(axis=0) / whole[COUNT].sum() for sums, whole in both)
    per_hand, beside_per_hand = (Estimate.of(sums[AMOUNT], sums[COUNT], at_risk) for sums, _ in both)
    added, beside_added = (Estimate.of(sums[AMOUNT], whole[COUNT], at_risk) for sums, whole in both)
    if split.by_play:
        gap, beside_means = _less(added, beside_added), beside_added.means
        enough, kept = np.maximum(hands, beside_hands) >= FEWEST_HANDS, hands + beside_hands > 0
    else:  # the deal decides the part, so a difference in shares is only luck
        gap, beside_means = _times(_less(per_hand, beside_per_hand), share), beside_per_hand.means * share
        enough, kept = np.minimum(hands, beside_hands) >= FEWEST_HANDS, hands > 0
    margins, gap_margins = added.margins(ALPHA), gap.margins(ALPHA)
    rows = [
        {
            "split": split.name,
            "part": split.parts[part],
            "hands": int(hands[part]),
            "share": float(100 * share[part]),
            "per_hand": finite(scale * per_hand.means[part]),
            **interval(added.means[part], margins[part], scale),
            "beside_share": finite(100 * beside_share[part]),
            "beside_mean": finite(scale * beside_means[part]),
            **gap_columns(gap.means[part], gap_margins[part], scale),
        }
        for part in np.flatnonzero(kept).tolist()
    ]
    return rows, np.where(enough, _chances(gap), 1)[kept]


def frequency_rows(splits: Mapping[str, Split], own: BySplit, beside: BySplit) -> list[Row]:
    """In percent, of those that it had any chance of."""
    if FREQUENCY not in splits:
        return []
    chances, beside_chances = (each[FREQUENCY][COUNT].sum(axis=0) for each in (own, beside))
    with np.errstate(divide="ignore", invalid="ignore"):
        rates, beside_rates = (Estimate.of(*each[FREQUENCY]) for each in (own, beside))
    gap = _less(rates, beside_rates)
    clear = holm(np.where(np.minimum(chances, beside_chances) >= FEWEST_HANDS, _chances(gap), 1), ALPHA)
    margins, gap_margins = rates.margins(ALPHA), gap.margins(ALPHA)
    return [
        {"figure": splits[FREQUENCY].parts[each], "chances": int(chances[each])}
        | interval(rates.means[each], margins[each], 100)
        | {"beside_mean": finite(100 * beside_rates.means[each])}
        | gap_columns(gap.means[each], gap_margins[each], 100)
        | {"clear": bool(clear[each])}
        for each in np.flatnonzero(chances).tolist()
    ]


def gap_columns(mean: float, margin: float, scale: float) -> Row:
    return dict(zip(("gap", "gap_low", "gap_high"), interval(mean, margin, scale).values(), strict=True))


def _less(first: Estimate, second: Estimate) -> Estimate:
    """Both are from the same rounds, so each block is a paired sample."""
    unseen = np.maximum(first.unseen, second.unseen)
    return Estimate(first.means - second.means, first.residuals - second.residuals, unseen)


def _times(estimate: Estimate, factors: Array) -> Estimate:
    return Estimate(estimate.means * factors, estimate.residuals * factors, estimate.unseen * factors)


def _chances(estimate: Estimate) -> Array:
    return student_chances(estimate.means, estimate.variances, len(estimate.residuals))
