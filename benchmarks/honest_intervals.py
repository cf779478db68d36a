"""Plays many seeded tournaments between equal bots, and counts how often the verdict is wrong.

python -m benchmarks.honest_intervals [TOURNAMENTS]
"""

import sys
from typing import Any

from tests.references.equal_bots import Moody, covering_zero, equal_pair
from tests.references.scratch import scratch_run

CASES: dict[str, tuple[Any, dict[str, Any]]] = {
    "bots that randomise": ("random", {}),
    "the same, luck removed": ("random", {"remove_luck": True}),
    "bots that learn within a sitting": (Moody, {}),
    "the same, luck removed, no duplicate": (Moody, {"remove_luck": True, "duplicate": False}),
}


def false_winners(bot: Any, seeds: range) -> int:
    named = 0
    for seed in seeds:
        with scratch_run(equal_pair(bot, hands=200_000, until="winner"), seed=seed) as run:
            named += run.winner is not None
    return named


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]) if sys.argv[1:] else 1000)
    for name, (bot, tournament) in CASES.items():
        print(f"{name}: {covering_zero(bot, tournament, seeds)} of {len(seeds)} cover zero", flush=True)
    for name, bot in ("randomise", "random"), ("learn", Moody):
        print(f"until a winner, bots that {name}: {false_winners(bot, seeds)} false winners", flush=True)
