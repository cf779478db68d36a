"""Each variant's gain over the baseline, with replicates as the independent units."""

import numpy as np

from arena.ranking.intervals import ALPHA, clear_of_zero, interval, margin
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
    clear = np.zeros(len(names), bool)
    clear[compared] = clear_of_zero(gains.mean(axis=1)[compared], variances[compared], replicates, ALPHA)
    rows = []
    for rank, variant in enumerate(np.argsort(-gains.mean(axis=1), kind="stable").tolist(), 1):
        gain, half = float(gains[variant].mean()), float(margin(variances[variant], replicates, ALPHA))
        verdict = ("better" if gain > 0 else "worse") if clear[variant] else "unclear"
        row = {"rank": rank, "name": names[variant], "hands": int(hands[variant].sum())}
        row |= interval(gain, half) | {"faults": int(faults[variant].sum())}
        rows.append(row | {"verdict": "baseline" if variant < compared.start else verdict})
    return rows
