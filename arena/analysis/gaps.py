"""Sets one bot's sums beside another's, part by part, and ranks the parts in which it clearly does worse."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from arena.analysis.sums import AMOUNT, COUNT, FREQUENCY, OPPONENT, OVERALL
from arena.compiling.kernel import Array
from arena.games.tracking import ANY_TIME, Split
from arena.ranking.intervals import ALPHA, Estimate, finite, holm, interval, student_chances
from arena.runs.storage.database import Row

FEWEST_HANDS = 100
"""For a part's gap to count as clear. Among fewer, one large pot that is missing can look like a leak."""

BySplit = Mapping[str, Array]
"""One bot's amounts and counts, by block and part."""


@dataclass(frozen=True)
class _Compared:
    rows: list[Row]
    chances: Array
    """That each gap is only chance."""
    is_specific: Array
    """Whether a gap belongs to its part, and isn't made up for later or spread over all the hands."""


def leak_rows(splits: Mapping[str, Split], own: BySplit, beside: BySplit, scale: float) -> list[Row]:
    """The first is for all its hands."""
    has_opponents = OPPONENT in own and np.count_nonzero(own[OPPONENT][COUNT].sum(axis=0)) > 1
    names = [name for name in splits if name != FREQUENCY and (name != OPPONENT or has_opponents)]
    with np.errstate(divide="ignore", invalid="ignore"):
        overall, *others = (_compare(splits[name], own, beside, scale) for name in names)
    rows = [row for each in others for row in each.rows]
    clear = holm(np.concatenate([each.chances for each in others]), ALPHA)
    is_specific = np.concatenate([each.is_specific for each in others])
    for row, is_clear in zip([*overall.rows, *rows], [overall.chances[0] <= ALPHA, *clear], strict=True):
        row |= {"clear": bool(is_clear), "rank": None}
    _rank([row for row, counts in zip(rows, clear & is_specific, strict=True) if counts], overall.rows[0])
    return [*overall.rows, *rows]


def _rank(rows: list[Row], whole: Row) -> None:
    """Half of any bad bot's loss lies in each half of its hands, so only the cost beyond that counts."""

    def excess(row: Row) -> float:
        return row["cost"] - max(-whole["gap"], 0) * row["share"] / 100

    leaks = [row for row in rows if excess(row) > 0 and row["hands"] < whole["hands"]]
    distinct = {(row["hands"], row["gap"]): row for row in reversed(leaks)}  # two splits may share a part
    for rank, row in enumerate(sorted(distinct.values(), key=excess, reverse=True), 1):
        row["rank"] = rank


def _compare(split: Split, own: BySplit, beside: BySplit, scale: float) -> _Compared:
    """A part's mean is what its hands add to the bot's result."""
    both = [(each[split.name], each[OVERALL]) for each in (own, beside)]
    hands, beside_hands = (sums[COUNT].sum(axis=0) for sums, _ in both)
    share, beside_share = (sums[COUNT].sum(axis=0) / whole[COUNT].sum() for sums, whole in both)
    per_hand, beside_per_hand = (Estimate.of(*sums) for sums, _ in both)
    added, beside_added = (Estimate.of(sums[AMOUNT], whole[COUNT]) for sums, whole in both)
    if split.order is None:  # the deal decides the part, so a difference in shares is only luck
        gap_a_hand = _less(per_hand, beside_per_hand)
        gap, beside_means = _times(gap_a_hand, share), beside_per_hand.means * share
        excess = _less(gap_a_hand, _less(*(Estimate.of(*whole) for _, whole in both)))
        is_specific, costs = _is_clear_loss(excess), -gap.means
        enough, kept = np.minimum(hands, beside_hands) >= FEWEST_HANDS, hands > 0
    else:
        gap, beside_means, order = _less(added, beside_added), beside_added.means, np.array(split.order)
        alternatives = (order >= order[:, None]) | (order == ANY_TIME)
        with_those = Estimate(alternatives @ gap.means, gap.residuals @ alternatives.T)
        is_specific, costs = _is_clear_loss(with_those), -np.maximum(gap.means, with_those.means)
        enough, kept = np.maximum(hands, beside_hands) >= FEWEST_HANDS, hands + beside_hands > 0
    margins, gap_margins = added.margins(ALPHA), gap.margins(ALPHA)
    rows = [
        {
            "split": split.name,
            "part": split.parts[part],
            "hands": int(hands[part]),
            "share": float(100 * share[part]),
        }
        | {
            "per_hand": finite(scale * per_hand.means[part]),
            **interval(added.means[part], margins[part], scale),
        }
        | {
            "beside_share": finite(100 * beside_share[part]),
            "beside_mean": finite(scale * beside_means[part]),
        }
        | _gap(gap.means[part], gap_margins[part], scale)
        | {"cost": finite(scale * np.maximum(costs[part], 0))}
        for part in np.flatnonzero(kept).tolist()
    ]
    return _Compared(rows, np.where(enough, _chances(gap), 1)[kept], is_specific[kept])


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
        | _gap(gap.means[each], gap_margins[each], 100)
        | {"clear": bool(clear[each])}
        for each in np.flatnonzero(chances).tolist()
    ]


def _gap(mean: float, margin: float, scale: float) -> Row:
    return dict(zip(("gap", "gap_low", "gap_high"), interval(mean, margin, scale).values(), strict=True))


def _less(first: Estimate, second: Estimate) -> Estimate:
    """Both are from the same rounds, so each block is a paired sample."""
    return Estimate(first.means - second.means, first.residuals - second.residuals)


def _times(estimate: Estimate, factors: Array) -> Estimate:
    return Estimate(estimate.means * factors, estimate.residuals * factors)


def _is_clear_loss(estimate: Estimate) -> Array:
    return (estimate.means < 0) & (_chances(estimate) <= ALPHA)


def _chances(estimate: Estimate) -> Array:
    return student_chances(estimate.means, estimate.variances, len(estimate.residuals))
