"""Replicator and Moran dynamics of a two-player game.

Payoffs are what each row wins from each column, already multiplied by the strength of selection. Time is
in generations. Each function takes a stack of such matrices, and follows them all at once.
"""

from typing import NamedTuple

import numpy as np
from scipy.integrate import solve_ivp
from scipy.special import logsumexp, softmax

from arena.compiling.kernel import Array
from arena.progress import Advance

_TOLERANCE = 1e-8


def replicator(payoffs: Array, start: Array, times: Array) -> tuple[Array, Array]:
    """The shares, and their integrals since time 0, each by matrix, bot and time.

    It follows the shares' logarithms, so a bot that has all but died out can come back.
    """
    shape = payoffs.shape[:2]

    def slopes(_: float, state: Array) -> Array:
        shares = softmax(state.reshape(2, *shape)[0], axis=1)
        return np.stack([(payoffs @ shares[..., None])[..., 0], shares]).ravel()

    first = np.stack([np.broadcast_to(np.log(start), shape), np.zeros(shape)]).ravel()
    solved = solve_ivp(slopes, (0, times[-1]), first, "DOP853", times, rtol=_TOLERANCE, atol=_TOLERANCE)
    logarithms, integrals = solved.y.reshape(2, *shape, len(times))
    return softmax(logarithms, axis=1), integrals


class MoranRuns(NamedTuple):
    """One population for each matrix."""

    counts: Array
    """At the end, by population and bot."""
    first: Array
    """The first population's counts, by generation and bot, until one bot is left."""


def moran(
    payoffs: Array, counts: Array, generations: int, rng: np.random.Generator, advance: Advance
) -> MoranRuns:
    """In each step one member is copied, by its fitness, over one drawn evenly, which may be itself.

    Fitness is e to the power of a member's mean payoff against the others, so losses need no offset.
    A generation has as many steps as there are members.
    """
    counts, size = counts.copy(), int(counts[0].sum())
    first = [counts[0].copy()]
    for _ in range(generations):
        mixed = np.flatnonzero(counts.max(axis=1) < size)
        if not len(mixed):
            break
        own, against = counts[mixed], payoffs[mixed].swapaxes(1, 2) / (size - 1)
        each = np.arange(len(mixed))
        means = (own[:, None] @ against)[:, 0] - against.diagonal(axis1=1, axis2=2)
        for _ in range(size):
            born, dead = _drawn(own * np.exp(means), rng), _drawn(own, rng)
            own[each, born] += 1
            own[each, dead] -= 1
            means += against[each, born] - against[each, dead]
        counts[mixed] = own
        if mixed[0] == 0:
            first.append(own[0])
        advance(1)
    return MoranRuns(counts, np.array(first))


def fixation(payoff: Array, size: int) -> Array:
    """The exact chance in `moran` that one newcomer replaces a population from which it wins `payoff`.

    In a zero-sum game the ratio of the two fitnesses is the same however many newcomers there are.
    """
    log_ratio = np.asarray(payoff)[..., None] * size / (size - 1)
    return np.exp(-logsumexp(-log_ratio * np.arange(size), axis=-1))


def _drawn(weights: Array, rng: np.random.Generator) -> Array:
    """A column for each row."""
    totals = weights.cumsum(axis=1)
    return (totals > rng.random((len(totals), 1)) * totals[:, -1:]).argmax(axis=1)
