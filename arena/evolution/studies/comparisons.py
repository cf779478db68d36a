"""Gains over the baseline, main effects and all pairs, with replicates as the independent units.

Each of the three is one family of tests, whose verdicts are corrected for its size by Holm's method.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from arena.compiling.kernel import Array
from arena.evolution.studies.config import Variant
from arena.ranking.intervals import ALPHA, Estimate, finite, holm_corrected, interval, margin, student_chances
from arena.runs.storage.database import Row


@dataclass(frozen=True)
class Results:
    """Of the champions' tournaments. The variants that failed aren't here."""

    names: list[str]
    variants: list[Variant]
    means: Array
    """By variant and replicate, as are the next two."""
    hands: Array
    faults: Array

    @classmethod
    def of(cls, history: Sequence[Row], variants: Sequence[Variant]) -> "Results":
        ordered = sorted(history, key=lambda row: (row["variant"], row["replicate"]))
        names = {row["variant"]: row["name"] for row in ordered}
        means, hands, faults = (
            np.reshape([row[key] for row in ordered], (len(names), -1)) for key in ("mean", "hands", "faults")
        )
        return cls(list(names.values()), [variants[each] for each in names], means, hands, faults)

    @property
    def replicates(self) -> int:
        return self.means.shape[1]


def gains_table(results: Results) -> list[Row]:
    """With one variant, its own result is the gain."""
    names, has_baseline = results.names, len(results.names) > 1
    gains = results.means[1:] - results.means[0] if has_baseline else results.means
    tests = _tested(_across_replicates(gains))
    if has_baseline:
        nothing = interval(0, 0 if results.replicates > 1 else None)
        tests.insert(0, nothing | {"verdict": "baseline", "p": None, "corrected_p": None})
    rows = []
    for rank, place in enumerate(sorted(range(len(names)), key=lambda each: -tests[each]["mean"]), 1):
        row = {"rank": rank, "name": names[place], "hands": int(results.hands[place].sum())}
        row |= {key: tests[place][key] for key in ("mean", "low", "high")}
        rows.append(row | {"faults": int(results.faults[place].sum())} | tests[place])
    return rows


def pairs_table(results: Results) -> list[Row]:
    """Each pair once, with the better placed first."""
    order = np.argsort(-results.means.mean(axis=1), kind="stable")
    estimate, (ahead, behind) = _across_replicates(results.means[order]), np.triu_indices(len(order), 1)
    gaps = estimate.means[ahead] - estimate.means[behind]
    tests = _tests(gaps, estimate.difference_variances()[ahead, behind], results.replicates)
    return [
        {"name": results.names[own], "other": results.names[other]} | test
        for own, other, test in zip(order[ahead], order[behind], tests, strict=True)
    ]


def effects_table(results: Results) -> list[Row]:
    """What each level of a factor adds to its first level: one additive fit for each replicate."""
    levels = [variant.levels for variant in results.variants]
    terms = [
        {"factor": factor, "level": level, "against": first}
        for factor, first in levels[0].items()
        for level in dict.fromkeys(each[factor] for each in levels)
        if level != first
    ]
    design = np.array([[1, *(each[term["factor"]] == term["level"] for term in terms)] for each in levels])
    inverse = np.linalg.pinv(design)
    # Where two factors only ever change together, any split of their joint effect fits equally well.
    separable = np.isclose(np.diag(inverse @ design), 1)[1:]
    tests = iter(_tested(_across_replicates((inverse @ results.means)[1:][separable])))
    unknown = interval(np.nan, None) | {"verdict": "confounded", "p": None, "corrected_p": None}
    return [term | (next(tests) if known else unknown) for term, known in zip(terms, separable, strict=True)]


def _across_replicates(values: Array) -> Estimate:
    return Estimate.of(values.T, np.ones(values.T.shape))


def _tested(estimate: Estimate) -> list[Row]:
    return _tests(estimate.means, estimate.variances, len(estimate.residuals))


def _tests(means: Array, variances: Array, replicates: int) -> list[Row]:
    chances = student_chances(means, variances, replicates)
    corrected, margins = holm_corrected(chances), margin(variances, replicates, ALPHA)
    if replicates < 2:
        chances = corrected = np.full(len(means), np.nan)
    return [
        interval(mean, half)
        | {"verdict": ("better" if mean > 0 else "worse") if in_family <= ALPHA else "unclear"}
        | {"p": finite(alone), "corrected_p": finite(in_family)}
        for mean, half, alone, in_family in zip(means, margins, chances, corrected, strict=True)
    ]
