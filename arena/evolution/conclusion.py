"""Says whether an evolution improved, by how much, and until when."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from arena.compiling.kernel import Array
from arena.evolution.past import Curve, Grid
from arena.ranking.intervals import ALPHA, clear_gaps, margin, rounded_alike
from arena.runs.storage.database import Row

UNMEASURED = "Progress wasn't measured: that takes saved pools from two evenings or more."
_MOST_PAIRINGS = 0.75


class Distance(NamedTuple):
    """What the best reply, or a solved bot, wins from some players."""

    opponent: str
    figures: list[Row]
    """Each player's mean, low and high."""


def conclude(curve: Curve, grid: Grid | None, unit: str) -> str:
    """In a cycle the last leader suits the last pool best, so the curve alone would call that progress."""
    if grid is None or not (cell := _worst_forgetting(grid)):
        return _on_curve(curve)
    lost = _plus_or_minus(-grid.means[cell], margin(grid.variances[cell], grid.samples, ALPHA))
    leader, pool = (grid.evenings[at] for at in cell)
    example = f"the leader of evening {leader:,} loses {lost} {unit} to the pool of evening {pool:,}"
    if -grid.means[cell] > grid.means[1:, 0].mean():
        return f"The evolution went round in circles: {example}, and no one order of strength fits the grid."
    return f"{_on_curve(curve)} It also forgot some of its past: {example}."


def _worst_forgetting(grid: Grid) -> tuple[int, int] | None:
    """A leader's loss to an earlier pool that weakness can't explain.

    Another leader beats that pool, and loses to one that this leader beats. So neither is the stronger.
    """
    wins, losses = grid.signs > 0, grid.signs < 0
    cells = [
        (leader, pool)
        for leader, pool in product(range(len(wins)), repeat=2)
        if pool < leader and losses[leader, pool] and losses[wins[:, pool]][:, wins[leader]].any()
    ]
    return min(cells, key=lambda cell: grid.means[cell], default=None)


def _on_curve(curve: Curve) -> str:
    means, variances = curve.leaders.means, curve.leaders.difference_variances()
    gaps, samples = means[:, None] - means, len(curve.leaders.residuals)
    ahead, (first, *_, last) = clear_gaps(gaps, variances, samples, ALPHA), curve.evenings

    def gap(one: int, other: int) -> str:
        return _plus_or_minus(abs(gaps[one, other]), margin(variances[one, other], samples, ALPHA))

    change = (
        f"against {curve.against}, the leader of evening {last:,} does {gap(-1, 0)} {curve.unit} "
        f"{'worse' if gaps[-1, 0] < 0 else 'better'} than that of evening {first:,}"
    )
    # One evening's leader may be a lucky pick, so the rest of the pool must have moved the same way.
    pairings = curve.last_pool[:, None] - curve.first_pool
    if ahead[-1, 0] and (pairings > 0).mean() >= _MOST_PAIRINGS:
        peak = next(at for at in range(len(means)) if not ahead[at + 1 :, at].any())
        if peak == len(means) - 1:
            return f"The evolution improved up to its end: {change}."
        sequel = f"has since lost {gap(peak, -1)}" if ahead[peak, -1] else "not clearly after that"
        return f"The evolution improved until evening {curve.evenings[peak]:,}, and {sequel}: {change}."
    if ahead[0, -1] and (pairings < 0).mean() >= _MOST_PAIRINGS:
        return f"The evolution got worse: {change}."
    doubt = (
        "but the rest of the pool didn't move with it"
        if ahead[-1, 0] or ahead[0, -1]
        else "which luck could explain"
    )
    return f"The evolution made no clear improvement: {change}, {doubt}."


def on_distance(distance: Distance, evenings: Sequence[int], unit: str) -> str:
    """The figures are those of the evenings' leaders, and then the champion's."""
    first, champion = (
        _plus_or_minus(row["mean"], row["high"] - row["mean"])
        for row in (distance.figures[0], distance.figures[-1])
    )
    return (
        f"Against {distance.opponent}, the champion loses {champion} {unit}, "
        f"and the leader of evening {evenings[0]:,} loses {first}."
    )


def _plus_or_minus(value: float, half_width: float | Array) -> str:
    if half_width < 1e-9:
        return f"{value:z,.1f}" if abs(value) >= 1 else f"{value:z.2f}"
    return " ± ".join(rounded_alike(float(half_width), value)[::-1])
