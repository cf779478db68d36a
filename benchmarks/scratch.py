"""What the benchmarks share: runs whose folders are thrown away, and how a ratio is shown."""

import statistics
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import arena


def spread(ratios: list[float]) -> str:
    return f"{statistics.median(ratios):.3g} ({min(ratios):.3g} to {max(ratios):.3g})"


@contextmanager
def scratch_run(
    config: Any, command: Callable[..., arena.Run] = arena.tournament, **options: Any
) -> Iterator[arena.Run]:
    with tempfile.TemporaryDirectory() as folder:
        yield command(config, out=folder, **{"workers": 1, "progress": False, **options})
