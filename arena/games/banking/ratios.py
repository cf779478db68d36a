"""A ratio with its interval, for a game's own results. It is made from sums over independent samples."""

import math
from typing import NamedTuple

import numpy as np

from arena.compiling.kernel import Array
from arena.ratios import residual_squares

MOMENTS = 6


class Ratio(NamedTuple):
    """In percent. There is no value without a denominator, and no interval from one sample."""

    value: float | None
    low: float | None
    high: float | None


def ratio_moments(top: Array, bottom: Array) -> Array:
    """On a new last axis, numbers whose sums over the samples give the ratio of the totals."""
    top, bottom = top.astype(float), bottom.astype(float)
    return np.stack([top, bottom, bottom != 0, top * top, top * bottom, bottom * bottom], axis=-1)


def ratio_from(moments: Array, confidence: float = 0.95) -> Ratio:
    """Student's interval, with the variance of a ratio estimator."""
    from scipy.special import stdtrit  # slow to import, and no worker needs it

    top, bottom, samples, top_squares, products, bottom_squares = moments.tolist()
    if not bottom:
        return Ratio(None, None, None)
    ratio = top / bottom
    if samples < 2:
        return Ratio(100 * ratio, None, None)
    squares = residual_squares(ratio, top_squares, products, bottom_squares)
    error = math.sqrt(squares * samples / (samples - 1)) / bottom
    margin = float(stdtrit(samples - 1, (1 + confidence) / 2)) * error
    return Ratio(100 * ratio, 100 * (ratio - margin), 100 * (ratio + margin))
