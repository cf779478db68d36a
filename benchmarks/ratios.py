"""How the benchmarks show a ratio that was measured several times."""

import statistics


def spread(ratios: list[float]) -> str:
    return f"{statistics.median(ratios):.3g} ({min(ratios):.3g} to {max(ratios):.3g})"
