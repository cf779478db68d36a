from pathlib import Path

from arena import load_strategy


class Solved(load_strategy(Path(__file__).with_name("strategy.npz"))):
    """A strategy from `arena solve`."""
