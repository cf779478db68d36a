"""Runs the `ten-dyke` preset with many seeds: where the highest threshold lies, and how true champions are.

`streets` counts the highest thresholds, with the default stack and with one that the last doubling empties.
`champions` retests each last pool in a tournament of six million fresh hands.

python -m benchmarks.ten_dyke_seeds [streets] [champions]
"""

import sys
from collections import Counter
from typing import Any

import numpy as np

import arena
from arena.games.holdem.layout import STREETS
from tests.references.scratch import scratch_run

STREET_SEEDS, CHAMPION_SEEDS = range(100), range(10)
STACKS = {"the default stack": None, "a stack of 128": 128}
RETEST_HANDS = 6_000_000
BRIEF_ENDING = {"evolution.race_hands": 1, "evolution.measure_every": 1500, "tournament.hands": 10_000}
"""What follows the last evening doesn't change the pool."""


def last_pool(run: arena.Run) -> list[dict[str, Any]]:
    names = {row["name"] for row in run.rows("leaderboard")}
    return [row for row in run.rows("genomes") if row["name"] in names]


def highest_street(thresholds: np.ndarray) -> str:
    streets = np.flatnonzero(thresholds == thresholds.max())
    return STREETS[streets[0]] if len(streets) == 1 else "a tie"


def streets() -> None:
    for label, stack in STACKS.items():
        medians = []
        for seed in STREET_SEEDS:
            changes = BRIEF_ENDING | {"betting.stack": stack}
            with scratch_run("ten-dyke", arena.evolve, seed=seed, set=changes) as run:
                medians.append(np.median([row["genes"]["thresholds"] for row in last_pool(run)], axis=0))
        print(
            f"With {label}, the pool's median is highest on {dict(Counter(map(highest_street, medians)))}. "
            f"Over the runs, its median is {np.median(medians, axis=0).round()}.",
            flush=True,
        )


def shortfall(run: arena.Run) -> float:
    """How far the champion is behind the retest's best."""
    assert run.champion is not None
    common = {"bot": "threshold", "settings": run.champion["settings"]}
    config = {
        "betting": {"structure": "doubling", "blinds": [1], "doublings": 7, "before_flop": 1},
        "tables": {"seats": 7, "hands": 21},
        "pool": [common | {"name": row["name"], "genes": row["genes"]} for row in last_pool(run)],
        "tournament": {"hands": RETEST_HANDS},
    }
    with scratch_run(config, seed=f"retest {run.seed}") as retest:
        means = {row["name"]: row["mean"] for row in retest.rows("leaderboard")}
    return float(max(means.values()) - means[run.champion["name"]])


def champions() -> None:
    for seed in CHAMPION_SEEDS:
        with scratch_run("ten-dyke", arena.evolve, seed=seed) as run:
            assert run.champion is not None
            ranks = {row["name"]: row["rank"] for row in run.rows("leaderboard")}
            undecided = sum(row["result"] == "undecided" for row in run.rows("race"))
            print(
                f"seed {seed}: {shortfall(run):.1f} behind the best, rank {ranks[run.champion['name']]} on "
                f"its leaderboard, {undecided} undecided. {run.conclusion}",
                flush=True,
            )


if __name__ == "__main__":
    parts = {"streets": streets, "champions": champions}
    for name in sys.argv[1:] or parts:
        parts[name]()
