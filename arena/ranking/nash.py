"""Nash averaging (Balduzzi, Tuyls, Perolat and Graepel, 2018): each bot's result against the mix of
entrants that no entrant can beat. Weak bots get no weight in that mix, and clones share theirs."""

import numpy as np
from scipy.special import logsumexp, softmax

from arena.compiling.kernel import Array

_TOLERANCE = 1e-6


def nash_averages(payoffs: Array) -> tuple[Array, Array]:
    """Each entrant's weight in the mix and its rating, from what each row wins from each column.

    The best rating is 0.
    """
    scale = np.abs(payoffs).max() or 1.0
    _, first, group, copies = np.unique(
        payoffs, axis=0, return_index=True, return_inverse=True, return_counts=True
    )
    game = payoffs[np.ix_(first, first)] / scale
    weights = _widest_equilibrium(game)
    ratings = game @ weights
    ratings[ratings > -_TOLERANCE] = 0
    return (weights / copies)[group], scale * ratings[group]


def nash_ranks(ratings: Array) -> Array:
    """Equal ratings share a rank, and a rank counts each rating once, so clones move nobody."""
    scale = np.abs(ratings).max() or 1.0
    return np.unique(-np.round(ratings / scale, 6), return_inverse=True)[1] + 1


def _widest_equilibrium(game: Array) -> Array:
    """The equilibrium of greatest entropy."""
    size = len(game)
    beats_all = (game > _TOLERANCE).sum(axis=1) == size - 1
    if beats_all.any():  # then there is no other equilibrium, and no need for SciPy's slow imports
        return beats_all.astype(float)
    from scipy.linalg import null_space
    from scipy.optimize import linprog

    identity = np.eye(size)
    # Unnormalised mixes that nothing beats form a cone, so one of them weighs every usable entrant 1 or more.
    solved = linprog(
        np.concatenate([np.zeros(size), -np.ones(size)]),
        A_ub=np.block([[game, 0 * identity], [-identity, identity]]),
        b_ub=np.zeros(2 * size),
        bounds=[(0, None)] * size + [(0, 1)] * size,
    )
    support = solved.x[size:] > 0.5
    weights = np.where(support, solved.x[:size], 0)
    if null_space(game[np.ix_(support, support)], rcond=_TOLERANCE).shape[1] > 1:
        weights[support] = _most_even(game[:, support])
    return weights / weights.sum()


def _most_even(constraints: Array) -> Array:
    """Maximises the entropy of a mix against which no row gains, by way of the dual problem."""
    from scipy.optimize import minimize

    def dual(prices: Array) -> tuple[float, Array]:
        exponents = -prices @ constraints
        return logsumexp(exponents), -constraints @ softmax(exponents)

    rows = len(constraints)
    options = {"ftol": 0, "gtol": 1e-12}
    prices = minimize(
        dual, np.zeros(rows), jac=True, method="L-BFGS-B", bounds=[(0, None)] * rows, options=options
    ).x
    return softmax(-prices @ constraints)
