"""Learns the table for 6 decks, S17 and DAS, and plays it against basic strategy on common shoes.

python benchmarks/blackjack_learning.py [WORKERS]

It fails unless the whole 95% interval of the difference lies within 0.01 points.
"""

import sys
import tempfile
import time
from pathlib import Path

import arena
from arena.games.blackjack.settings import BlackjackSettings
from arena.learning.blackjack.config import Learning
from arena.learning.blackjack.learner import learn_table
from arena.learning.blackjack.saving import save_table
from arena.runs.storage.run_folder import scratch_folder

RULES = {"rules": {"decks": 6, "shuffle": "every-round"}}
ROUNDS_EACH = 40_000_000


def main(workers: int = 1) -> int:
    rounds, started = Learning().hands, time.process_time()
    with scratch_folder() as scratch:
        learned = learn_table(BlackjackSettings.model_validate(RULES), rounds, "learning", workers, scratch)
    print(f"Learned from {rounds:,} rounds in {time.process_time() - started:.0f} s of processor time.")
    with tempfile.TemporaryDirectory() as folder:
        config = {
            "game": "blackjack",
            "seed": "comparison",
            "tables": {"hands": 10_000},
            "pool": [str(Path(folder, save_table(learned, Path(folder))["xlsx"])), "basic"],
            "tournament": {"hands": 2 * ROUNDS_EACH},
        }
        run = arena.tournament(config | RULES, workers=workers, out=Path(folder, "run"), progress=False)
        (gap,) = [row for row in run.rows("pairs") if row["other"] == "basic"]
    print(
        "The table less basic, in points: {gap_mean:+.4f} ({gap_low:+.4f} to {gap_high:+.4f})".format(**gap)
    )
    return int(max(-gap["gap_low"], gap["gap_high"]) > 0.01)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
