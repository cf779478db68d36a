"""Evolves a trap against an adaptive bot: a solved bot that leans one way for 200 hands, and then another.

python -m benchmarks.evolved_trap [limit] [no_limit]
"""

import sys
from typing import Any

import numpy as np

import arena
from benchmarks.adaptive_bots import TABLES, line, winnings
from tests.references.scratch import scratch_run

FEIGNED_HANDS, HANDS = 200, 2_000_000
Limit: Any = arena.built_in("limit-adaptive")
NoLimit: Any = arena.built_in("no-limit-adaptive")


class Feigning(arena.Bot):
    """It reads nothing: its only clues are which part of the sitting it is in."""

    weights: Any

    @arena.compiled
    def clues(self, view: Any, faced: list[int]) -> Any:
        clues = np.zeros(self.weights.shape[-1])
        clues[int(view.hand >= FEIGNED_HANDS)] = 1.5
        return clues


class LimitTrap(Feigning, Limit):
    pass


class NoLimitTrap(Feigning, NoLimit):
    pass


def measure(name: str) -> None:
    table = TABLES[name]
    bots = [f"{table.bots}-adaptive", f"{table.bots}-solved"]
    trap = {"bot": f"{__file__}:{table.traps}Trap", "settings": {"reading": "nothing"}}
    breeding = {
        "count": 61,
        "genes": {"weights": 0, "caution": 0},
        "frozen": ["caution", "half_life", "doubt"],
    }
    config = {
        "game": table.game,
        "betting": {"structure": table.structure},
        "tables": {"seats": 2, "hands": 1000, "per_evening": 2},
        "pool": [trap | breeding, bots[0]],
        "evolution": {
            "scheme": "es",
            "start": "defaults",
            "sigma": 8,
            "step": 1.5,
            "evenings": 100,
            "opponents": "fixed",
            "leaderboard": "champion",
        },
    }
    with scratch_run(config, arena.evolve, seed=1, workers=None) as run:
        evolved = trap | {"genes": (run.champion or {})["genes"]}
    print(line(name, *(winnings(table, {"bot": bot}, [evolved], HANDS) for bot in bots)), flush=True)


if __name__ == "__main__":
    print("| an evolved trap in | adaptive | solved | gain |")
    for each in sys.argv[1:] or ["limit", "no_limit"]:
        measure(each)
