"""Vectors in kernels give what NumPy gives."""

import numba
import numpy as np
import pytest

from arena.compiling.vectors import LANES, filled, load, maximum, running_total, store, total


@pytest.mark.slow
def test_each_operation_agrees_with_numpy():
    @numba.njit
    def work_out(first, second, results):
        one, other = load(first), load(second)
        store(results[0], (one + other) * other - one / other)
        store(results[1], maximum(one, other) * 2 + maximum(filled(1) - one, 0.5))
        store(results[2], running_total(one))
        store(results[3], total(other))

    one, other = np.random.default_rng(1).random((2, LANES), np.float32) + np.float32(0.1)
    results = np.zeros((4, LANES), np.float32)
    work_out(one, other, results)
    mixed = np.maximum(one, other) * 2 + np.maximum(1 - one, 0.5)
    expected = [(one + other) * other - one / other, mixed, one.cumsum(), np.full(LANES, other.sum())]
    assert results == pytest.approx(np.array(expected), abs=1e-4)
