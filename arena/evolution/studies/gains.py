"""Each variant's gain over the baseline, with replicates as the independent units."""

import numpy as np
from scipy.special import stdtr

from arena.ranking.intervals import ALPHA, holm, margin
from arena.runs.storage.database import Row


def gains_table(names: list[str], results: list[Row]) -> list[Row]:
    """`results` has a row for each variant and replicate. With one variant, its own result is the gain."""
    ordered = sorted(results, key=lambda row: (row["variant"], row["replicate"]))
    means, hands, faults = (
        np.reshape([row[key] for row in ordered], (len(names), -1)) for key in ("mean", "hands", "faults")
    )
    compared = slice(len(names) > 1, None)
    gains, replicates = means - means[0] * (len(names) > 1), means.shape[1]
    variances = gains.var(axis=1, ddof=1) / replicates if replicates > 1 else np.full(len(names), np.nan)
    with np.errstate(divide="ignore", invalid="ignore"):
        chances = np.nan_to_num(
            2 * stdtr(replicates - 1, -np.abs(gains.mean(axis=1)) / np.sqrt(variances)), nan=1.0
        )
    clear = np.zeros(len(names), bool)
    clear[compared] = holm(chances[compared], ALPHA)
    rows = []
    for rank, variant in enumerate(np.argsort(-gains.mean(axis=1), kind="stable").tolist(), 1):
        gain, half = float(gains[variant].mean()), float(margin(variances[variant], replicates, ALPHA))
        interval = (
            {"low": gain - half, "high": gain + half} if replicates > 1 else {"low": None, "high": None}
        )
        verdict = (
            "baseline"
            if variant < compared.start
            else "unclear"
            if not clear[variant]
            else "better"
            if gain > 0
            else "worse"
        )
        rows.append(
            {
                "rank": rank,
                "name": names[variant],
                "hands": int(hands[variant].sum()),
                "mean": gain,
                **interval,
                "faults": int(faults[variant].sum()),
                "verdict": verdict,
            }
        )
    return rows
