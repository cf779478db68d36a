"""Seeds the global generators that bots draw on: Python's, NumPy's and PyTorch's."""

import pickle
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

import numpy as np

from arena.cards.streams import derive


def seed_globals(seed: int) -> None:
    """PyTorch takes seconds to load, so until a bot imports it, its seed waits."""
    random.seed(seed)
    np.random.seed(seed % 2**32)
    if torch := sys.modules.get("torch"):
        _seed_torch(torch, seed)
    else:
        sys.meta_path.insert(0, _TorchSeeder(seed))


@contextmanager
def globals_seeded(seed: int) -> Iterator[None]:
    """Leaves the caller's generators as they were."""
    torch = sys.modules.get("torch")
    before = random.getstate(), np.random.get_state(), torch.get_rng_state() if torch else None
    seed_globals(seed)
    try:
        yield
    finally:
        sys.meta_path[:] = [finder for finder in sys.meta_path if not isinstance(finder, _TorchSeeder)]
        random.setstate(before[0])
        np.random.set_state(before[1])
        if torch:
            torch.set_rng_state(before[2])


def generators_state() -> bytes:
    """It changes whenever Python's or NumPy's is drawn on."""
    return pickle.dumps((random.getstate(), np.random.get_state()))


def _seed_torch(torch: ModuleType, seed: int) -> None:
    torch.manual_seed(derive(seed, "torch") % 2**63)  # given NumPy's seed, it would repeat NumPy's stream


class _TorchSeeder:
    """An import finder that seeds PyTorch as soon as it has loaded."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name) if name == "torch" else None
        if spec is None or spec.loader is None:
            return None
        load = spec.loader.exec_module

        def load_and_seed(module: ModuleType) -> None:
            load(module)
            _seed_torch(module, self._seed)

        vars(spec.loader)["exec_module"] = load_and_seed
        return spec
