"""How far the champions of `blackjack-evolution` fall short of basic strategy, on fresh deals.

python -m benchmarks.blackjack_evolution [SEED...]
"""

import sys
import time

import arena
from tests.references.scratch import scratch_run

RULES = {"as bred": ("shuffle", "every-round"), "dealt down to 13 cards": ("shuffle_below", 13)}

if __name__ == "__main__":
    for seed in map(int, sys.argv[1:] or (21, 1, 2, 3)):
        started = time.process_time()
        with scratch_run("blackjack-evolution", arena.evolve, seed=seed) as run:
            print(f"seed {seed}: {run.hands:,} rounds in {time.process_time() - started:.0f} CPU seconds")
            config = {"game": "blackjack", "tables": {"seats": 1}, "pool": [run.champion, "basic"]}
        for name, (key, value) in RULES.items():
            changes = {"rules": {"decks": 1, key: value}, "tournament.hands": 20_000_000}
            with scratch_run(config, seed=f"retest {seed}", set=changes) as retest:
                (row,) = (row for row in retest.rows("pairs") if row["other"] == "basic")
                gap, margin = row["gap_mean"], row["gap_high"] - row["gap_mean"]
                print(f"  {name}: {gap:+.2f} ± {margin:.2f} {retest.unit}", flush=True)
