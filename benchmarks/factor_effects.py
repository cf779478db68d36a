"""Each factor's average effect over all the variants of a finished ablation, which is sharper than any one.

python -m benchmarks.factor_effects RUN
"""

import sys

import numpy as np
from scipy import stats

import arena
from arena.ranking.intervals import ALPHA, holm


def main(folder: str) -> None:
    results = arena.Run(folder).history.pivot(index="name", columns="replicate", values="mean")
    variants = [name.split(" + ") for name in results.index]
    factors = sorted({factor for variant in variants for factor in variant} - {"none"})
    design = np.array([[1, *(factor in variant for factor in factors)] for variant in variants], float)
    # One least-squares fit for each replicate, since those are the independent units.
    effects = np.linalg.lstsq(design, results.to_numpy(), rcond=None)[0][1:]
    test = stats.ttest_1samp(effects, 0, axis=1)
    highs, verdicts = test.confidence_interval().high, holm(test.pvalue, ALPHA)
    for factor, mean, high, clear in zip(factors, effects.mean(axis=1), highs, verdicts, strict=True):
        print(f"{factor}: {mean:+.1f} ± {high - mean:.1f}, {'clear' if clear else 'unclear'}")


if __name__ == "__main__":
    main(sys.argv[1])
