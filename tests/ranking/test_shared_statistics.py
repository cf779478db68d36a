"""The statistics that tournaments, comparisons, races and studies share, each against another source."""

import numpy as np
import pytest
from scipy import stats

from arena.ranking.intervals import Estimate, holm_corrected, margin_of_mean, next_look


def test_holms_corrected_chances_match_a_case_worked_on_paper():
    # In order, they are multiplied by 5, 4, 3, 2 and 1, and none may be below the one before.
    chances = np.array([0.01, 0.04, 0.03, 0.005, 0.035])
    assert holm_corrected(chances) == pytest.approx([0.04, 0.09, 0.09, 0.025, 0.09])
    assert holm_corrected(np.array([0.6, 0.9])).tolist() == [1, 1]


def test_the_jackknife_of_means_gives_students_interval_for_each_cell():
    blocks = np.random.default_rng(0).normal(size=(12, 3, 2))
    without = np.array([np.delete(blocks, block, axis=0).mean(axis=0) for block in range(12)])
    estimate = Estimate.by_jackknife(blocks.mean(axis=0), without)
    _, high = stats.ttest_1samp(blocks, 0).confidence_interval()
    assert estimate.means + estimate.margins(0.05) == pytest.approx(high)


def test_the_margin_of_a_mean_is_students_and_allows_for_unseen_pots():
    samples = np.random.default_rng(0).normal(size=9)
    _, high = stats.ttest_1samp(samples, 0).confidence_interval(0.9)
    assert samples.mean() + margin_of_mean(samples, 0, 0.1) == pytest.approx(high)
    assert margin_of_mean(np.ones(9), 2, 0.1) == pytest.approx(2 * stats.t.ppf(0.95, 8))


def test_each_look_comes_half_as_far_again():
    assert [next_look(last) for last in (0, 30, 45, 68)] == [30, 45, 68, 102]
    assert [next_look(last, first=100) for last in (0, 100)] == [100, 150]
