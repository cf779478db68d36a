"""Says whether an evolution improved, by how much, and until when."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from arena.compiling.kernel import Array
from arena.evolution.judging.improvement import Curve, Grid
from arena.ranking.intervals import ALPHA, margin, rounded_alike
from arena.runs.storage.database import Row

UNMEASURED = "Progress wasn't measured: that takes saved pools from two evenings or more."
BEST_REPLY = "an exact best reply"
_LIKELY_DRIFT, _POSSIBLE_DRIFT = 1 / 4, 1 / 8
"""Shares of the first pool that were as good as the last. With no selection, any few may found the last."""
_NOTABLE_FALL, _RELAPSE = 1 / 4, 1 / 2
"""As shares of the whole gain."""
_OTHER_AIM = (
    "It also trained to be hard to beat, which can cost winnings from weak players. "
    "The command arena exploit measures that."
)
_UNDERSTATED = "Its exploiters were bred against the later leaders, so that understates any gain."


def conclude(curve: Curve, grid: Grid | None, unit: str, by_leader: bool) -> str:
    """In a cycle the last players suit the last opponents best, so the curve may look like progress."""
    cell = _worst_forgetting(grid) if grid else None
    if grid is None or cell is None:
        return _on_curve(curve, by_leader)
    lost = plus_or_minus(-grid.means[cell], margin(grid.variances[cell], grid.samples, ALPHA))
    leader, pool = (grid.evenings[at] for at in cell)
    example = f"the leader of evening {leader:,} loses {lost} {unit} to the pool of evening {pool:,}"
    if curve.trial.opponents_evolve and -grid.means[cell] > grid.means[1:, 0].mean():
        return f"The evolution went round in circles: {example}, and no one ranking fits the results."
    return f"{_on_curve(curve, by_leader)} It also forgot some of its past: {example}."


def _worst_forgetting(grid: Grid) -> tuple[int, int] | None:
    """The worst loss to an earlier pool that closes a circle of clear wins, as weakness alone never does."""
    signs, size = grid.signs, len(grid.evenings)
    losses = [(leader, pool) for pool, leader in combinations(range(size), 2) if signs[leader, pool] < 0]
    if not losses:
        return None
    from scipy.sparse.csgraph import connected_components  # slow to import

    beats = np.zeros((2 * size, 2 * size), bool)  # the leaders, and then the pools
    beats[:size, size:], beats[size:, :size] = signs > 0, signs.T < 0
    _, circles = connected_components(beats, connection="strong")
    cells = [(leader, pool) for leader, pool in losses if circles[leader] == circles[size + pool]]
    return min(cells, key=lambda cell: grid.means[cell], default=None)


def _on_curve(curve: Curve, by_leader: bool) -> str:
    """Evenings are compared with the last in order, until one isn't clearly worse.

    Stopping there holds the chance of any false claim to that of one test.
    """
    estimate, subject = (curve.leaders, "leader") if by_leader else (curve.pools, "pool")
    gains, variances = estimate.means[-1] - estimate.means, estimate.difference_variances()[-1]
    evenings, margins = curve.evenings, margin(variances, len(estimate.residuals), ALPHA)
    change = (
        f"against {curve.trial.against}, the {subject} of evening {evenings[-1]:,} does "
        f"{plus_or_minus(abs(gains[0]), margins[0])} {curve.trial.unit} "
        f"{'worse' if gains[0] < 0 else 'better'} than that of evening {evenings[0]:,}"
    )
    if curve.trial.understates and by_leader:  # the curve sags towards its end, so its shape says nothing
        verdict = "improved" if gains[0] > margins[0] else "shows no clear improvement"
        return f"The evolution {verdict}: {change}. {_UNDERSTATED}"
    if curve.trial.omits_exploiters:  # the curve shows only one of its two aims
        opening = "The evolution improved:" if gains[0] > margins[0] else "Within the run,"
        return f"{opening} {change}. {_OTHER_AIM}"
    # The best and the worst evenings are picked from many, so they need a wider margin.
    clear = abs(gains) > margin(variances, len(estimate.residuals), ALPHA / len(gains))
    level, peak, fall = int(np.argmax(gains <= margins)), int(gains.argmin()), ""
    if peak and clear[peak] and -gains[peak] > _NOTABLE_FALL * gains[0]:
        lost = plus_or_minus(-gains[peak], margins[peak])
        fall = f" It has fallen by {lost} since evening {evenings[peak]:,}."
    if abs(gains[0]) <= margins[0]:
        return f"The evolution made no clear improvement: {change}, which chance could explain.{fall}"
    if gains[0] < 0:
        return f"The evolution got worse: {change}."
    as_good = 0 if by_leader else (curve.founders >= estimate.means[-1]).mean()
    founders = f"about {as_good:.0%} of the first pool did as well already"
    if as_good >= _LIKELY_DRIFT:
        return f"The evolution made no clear improvement beyond drift: {change}, but {founders}.{fall}"
    low = level + int(gains[level:].argmax())
    if clear[low] and gains[low] > _RELAPSE * gains[0]:
        return (
            f"The evolution rose and fell, with no steady improvement: {change}, but it had done as well "
            f"by evening {evenings[level]:,}, and lost most of that by evening {evenings[low]:,}."
        )
    level = peak if fall else level
    until = "up to its end" if level == len(gains) - 1 else f"until about evening {evenings[level]:,}"
    if not fall and level < len(gains) - 1:
        until += ", and not measurably after that"
    caveat = f" However, {founders}." if as_good > _POSSIBLE_DRIFT else ""
    return f"The evolution improved {until}: {change}.{fall}{caveat}"


def on_distance(distance: Sequence[Row], evenings: Sequence[int], unit: str) -> str:
    """What the best reply wins from the evenings' leaders, and then from the champion."""
    first, champion = (
        plus_or_minus(row["mean"], row["high"] - row["mean"]) for row in (distance[0], distance[-1])
    )
    return (
        f"Against {BEST_REPLY}, the champion loses {champion} {unit}, "
        f"and the leader of evening {evenings[0]:,} loses {first}."
    )


def plus_or_minus(value: float, half_width: float | Array) -> str:
    if half_width < 1e-9:
        return f"{value:z,.1f}" if abs(value) >= 1 else f"{value:z.2f}"
    return " ± ".join(rounded_alike(float(half_width), value)[::-1])
