"""Means with their intervals, and which differences between them are real."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import ndtri, stdtr, stdtrit

from arena.compiling.kernel import Array

ALPHA = 0.05
FIRST_LOOK = 30
_LOOK_GROWTH = 1.5
_EARLY_LOOKS = 5
_UNSEEN_POTS = math.log(2 / ALPHA)
"""A pot that is expected this many times, 3.7, fails to come up in 2.5% of runs."""


def unseen_error(at_risk: Any, hands: Any) -> Any:
    """A standard error for pots of this size that are too rare for the spread to show: numbers, or arrays.

    Its square is added to a mean's variance, so that a 95% interval always reaches as far as the unseen
    pots would move the mean. It falls as 1 / hands, and so fades beside the spread in a long run.
    """
    return _UNSEEN_POTS * at_risk / hands / float(ndtri(1 - ALPHA / 2))


def next_look(last: int, first: int = FIRST_LOOK) -> int:
    """The rounds after which play that may stop early looks at its results again. `last` is 0 at first."""
    return max(first, math.ceil(last * _LOOK_GROWTH))


def alpha_for_look(look: int) -> float:
    """The share of the 5% that is spent on a look, from 1. The shares of all looks add up to the whole."""
    return ALPHA * _EARLY_LOOKS / ((look + _EARLY_LOOKS - 1) * (look + _EARLY_LOOKS))


@dataclass(frozen=True)
class Estimate:
    """Each player's winnings a hand, from independent blocks of play."""

    means: Array
    residuals: Array
    """By block and player: scaled so that their sum of squares is the variance of the mean."""
    unseen: Array | float = 0.0
    """Each player's `unseen_error`."""

    @classmethod
    def of(cls, winnings: Array, hands: Array, at_risk: Array | float = 0.0) -> "Estimate":
        blocks, total = len(hands), hands.sum(axis=0)
        means = winnings.sum(axis=0) / total
        correction = np.sqrt(blocks / (blocks - 1)) if blocks > 1 else np.nan
        return cls(means, (winnings - means * hands) / total * correction, unseen_error(at_risk, total))

    @classmethod
    def by_jackknife(cls, values: Array, without: Array) -> "Estimate":
        """For values that needn't be means. `without` has them again with each block left out in turn."""
        return cls(values, (without.mean(axis=0) - without) * np.sqrt(1 - 1 / len(without)))

    @property
    def seen_variances(self) -> Array:
        return (self.residuals**2).sum(axis=0)

    @property
    def variances(self) -> Array:
        return self.seen_variances + self.unseen**2

    def margins(self, alpha: float) -> Array:
        return margin(self.variances, len(self.residuals), alpha)

    def difference_variances(self) -> Array:
        """Players who share a table or a deal don't vary independently, so each block is a paired sample.

        At worst, the pots that one has yet to win are those that the other has yet to lose.
        """
        covariances = self.residuals.T @ self.residuals
        own, unseen = np.diag(covariances), np.broadcast_to(self.unseen, len(covariances))
        return np.maximum(own[:, None] + own - 2 * covariances, 0) + (unseen[:, None] + unseen) ** 2


def clear_gaps(differences: Array, variances: Array, samples: int, alpha: float) -> Array:
    """Whether each row is clearly ahead of each column: Holm's method, over all pairs."""
    upper = np.triu_indices(len(differences), 1)
    clear = np.zeros(differences.shape, bool)
    clear[upper] = clear_of_zero(differences[upper], variances[upper], samples, alpha)
    return (clear | clear.T) & (differences > 0)


def clear_of_zero(means: Array, variances: Array, samples: int, alpha: float) -> Array:
    """Student's test of each, corrected for their number."""
    return holm(student_chances(means, variances, samples), alpha)


def student_chances(means: Array, variances: Array, samples: int) -> Array:
    """The two-sided p-value of each, or 1 where there is no telling."""
    with np.errstate(divide="ignore", invalid="ignore"):
        scores = np.abs(means) / np.sqrt(variances)
    return np.nan_to_num(2 * stdtr(samples - 1, -scores), nan=1.0)


def possible_ranks(leads: Array, place: int) -> dict[str, int]:
    """The ranks that a player could hold, given who clearly leads whom."""
    return {"best_rank": 1 + int(leads[:, place].sum()), "worst_rank": len(leads) - int(leads[place].sum())}


def margin(variances: Array, samples: Array | int, alpha: float) -> Array:
    """Student's half-width; NaN where there is only one sample."""
    return stdtrit(np.asarray(samples, float) - 1, 1 - alpha / 2) * np.sqrt(variances)


def margin_of_mean(samples: Array, unseen: float, alpha: float) -> float:
    """`unseen` is their mean's `unseen_error`."""
    return float(margin(samples.var(ddof=1) / len(samples) + unseen**2, len(samples), alpha))


def interval(mean: Any, half_width: Any, scale: float = 1, prefix: str = "") -> dict[str, float | None]:
    """A table's mean, low and high. What isn't known, being None or NaN, is None."""
    half_width = math.nan if half_width is None else half_width
    values = {"mean": mean, "low": mean - half_width, "high": mean + half_width}
    return {prefix + key: finite(value * scale) for key, value in values.items()}


def rounded_alike(half_width: float, *values: float) -> list[str]:
    """The half-width to two digits, or as a whole number, and then the values to as many decimals."""
    decimals = min(max(1 - math.floor(math.log10(half_width or 10)), 0), 6)
    return [f"{each:z,.{decimals}f}" for each in (half_width, *values)]


def finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def holm(chances: Array, alpha: float) -> Array:
    return holm_corrected(chances) <= alpha


def holm_corrected(chances: Array) -> Array:
    """The least level at which Holm's method rejects each."""
    order, corrected = np.argsort(chances), np.empty(len(chances))
    corrected[order] = np.maximum.accumulate(chances[order] * np.arange(len(chances), 0, -1))
    return np.minimum(corrected, 1)
