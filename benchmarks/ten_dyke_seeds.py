"""Runs the `ten-dyke` preset with 20 seeds: where the highest threshold lies, and how true the champions are.

Each last pool is retested in a tournament of six million fresh hands.

python -m benchmarks.ten_dyke_seeds
"""

import time

import numpy as np

import arena
from arena.games.holdem.layout import STREETS
from tests.references.scratch import scratch_run

SEEDS = range(20)
RETEST_HANDS, NEAR = 6_000_000, 4


def shortfall(run: arena.Run, living: list[dict[str, object]]) -> float:
    """How far the champion is behind the retest's best."""
    assert run.champion is not None
    common = {"bot": "threshold", "settings": run.champion["settings"]}
    config = {
        "betting": {"structure": "doubling", "blinds": [1], "doublings": 7, "before_flop": 1},
        "tables": {"seats": 7, "hands": 21},
        "pool": [common | {"name": row["name"], "genes": row["genes"]} for row in living],
        "tournament": {"hands": RETEST_HANDS},
    }
    with scratch_run(config, seed=f"retest {run.seed}") as retest:
        means = {row["name"]: row["mean"] for row in retest.rows("leaderboard")}
    return float(max(means.values()) - means[run.champion["name"]])


def main() -> None:
    medians, champions, shortfalls = [], [], []
    for seed in SEEDS:
        started = time.process_time()
        with scratch_run("ten-dyke", arena.evolve, seed=seed) as run:
            seconds = time.process_time() - started
            assert run.champion is not None
            ranks = {row["name"]: row["rank"] for row in run.rows("leaderboard")}
            living = [row for row in run.rows("genomes") if row["name"] in ranks]
            medians.append(np.median([row["genes"]["thresholds"] for row in living], axis=0))
            champions.append(run.champion["genes"]["thresholds"])
            shortfalls.append(shortfall(run, living))
            undecided = sum(row["result"] == "undecided" for row in run.rows("race"))
            print(
                f"seed {seed}: {shortfalls[-1]:.1f} behind the best, rank {ranks[run.champion['name']]} on "
                f"its leaderboard, {undecided} undecided, {seconds:.1f} s of CPU. {run.conclusion}",
                flush=True,
            )
    for name, thresholds in ("the pool's median", medians), ("the champion", champions):
        highest = np.bincount(np.argmax(thresholds, axis=1), minlength=len(STREETS))
        print(
            f"{name}: highest on {dict(zip(STREETS, highest.tolist(), strict=True))}, "
            f"median {np.median(thresholds, axis=0).round()}"
        )
    near = np.array(shortfalls) <= NEAR
    print(f"within {NEAR} of the best: {near[:10].sum()} of the first ten, {near.sum()} of {len(near)}")


if __name__ == "__main__":
    main()
