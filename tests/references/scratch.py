"""Runs whose folders are thrown away."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import arena


@contextmanager
def scratch_run(
    config: Any, command: Callable[..., arena.Run] = arena.tournament, **options: Any
) -> Iterator[arena.Run]:
    with tempfile.TemporaryDirectory() as folder:
        yield command(config, out=folder, **{"workers": 1, "progress": False, **options})
