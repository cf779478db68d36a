from pathlib import Path

from arena import load_strategy

HERE = Path(__file__).parent


class Solved(load_strategy(HERE / "strategy.npz", HERE / "traditional.npz")):
    """The solutions of Bell's rules and of the traditional ones, from `arena solve`."""
