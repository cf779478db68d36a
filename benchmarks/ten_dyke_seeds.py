"""Runs the `ten-dyke` preset with 20 seeds: where the highest threshold lies, and how good the champions are.

python -m benchmarks.ten_dyke_seeds
"""

import numpy as np

import arena
from arena.games.holdem.layout import STREETS
from tests.references.scratch import scratch_run

SEEDS = range(20)
POOL = 32


def main() -> None:
    medians, champions, results = [], [], []
    for seed in SEEDS:
        with scratch_run("ten-dyke", arena.evolve, seed=seed) as run:
            assert run.champion is not None
            genomes, living = run.rows("genomes"), set(run.leaderboard["name"])
            medians.append(
                np.median([row["genes"]["thresholds"] for row in genomes if row["name"] in living], axis=0)
            )
            champions.append(run.champion["genes"]["thresholds"])
            players = [run.champion, *genomes[:POOL]]
            pool = [
                {"bot": "threshold", "genes": each["genes"], "settings": run.champion["settings"]}
                for each in players
            ]
        changes = {
            "betting.structure": "doubling",
            "tables.seats": 7,
            "tournament.schedule": "gauntlet",
            "pool.0.name": "champion",
        }
        with scratch_run({"pool": pool}, seed=f"match {seed}", set=changes) as match:
            results += [
                (row["mean"], row["low"]) for row in match.rows("leaderboard") if row["name"] == "champion"
            ]
    for name, thresholds in ("the pool's median", medians), ("the champion", champions):
        highest = np.bincount(np.argmax(thresholds, axis=1), minlength=len(STREETS))
        print(
            f"{name}: highest on {dict(zip(STREETS, highest.tolist(), strict=True))}, "
            f"median {np.median(thresholds, axis=0).round()}"
        )
    means, lows = np.array(results).T
    print(f"against the first pool: {np.sort(means).round()}; {np.sum(lows > 0)} clear of zero")


if __name__ == "__main__":
    main()
