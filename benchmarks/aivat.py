"""What AIVAT saves against bots whose policies it doesn't know, and how often its intervals hold the truth.

python -m benchmarks.aivat savings | coverage
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

import arena
from arena.config.document import open_config
from arena.parallel.workers import Workers
from arena.ranking.competition import Competition
from arena.ranking.config import TournamentConfig
from arena.ranking.intervals import ALPHA
from arena.runs.loop import no_progress
from arena.runs.plan import make_plan

HANDS, MATCHES, SHORT_MATCH, LONG_MATCH = 10_000, 1000, 200, 10_000_000
OPPONENTS = ("tight-aggressive", "loose-aggressive", "caller", "random")


def tables(folder: Path) -> dict[str, tuple[dict[str, Any], Any, tuple[str, ...]]]:
    solved = arena.solve("leduc", out=folder / "solved", progress=False).folder / "champion.yaml"
    return {
        "limit": ({}, "limit-solved", OPPONENTS),
        "no-limit": ({"betting": {"structure": "no-limit"}}, "no-limit-solved", OPPONENTS),
        "leduc": ({"game": "leduc"}, str(solved), ("threshold", "caller", "raiser", "random")),
    }


def config(rules: dict[str, Any], pool: list[Any], hands: int, aivat: bool = True) -> dict[str, Any]:
    tournament = {"hands": hands, "duplicate": not aivat, "remove_luck": aivat}
    return rules | {"seed": 1, "pool": pool, "tournament": tournament}


def savings(folder: Path) -> None:
    for name, (rules, solved, opponents) in tables(folder).items():
        for opponent in opponents:
            short_rounds = config(rules, [opponent, solved], HANDS) | {"tables": {"hands": 10}}
            run = arena.tournament(short_rounds, out=folder / f"{name}-{opponent}", workers=1, progress=False)
            gain = run.rows("leaderboard")[0]["luck_gain"]
            print(f"{name}, {opponent}: {gain:.1f} times fewer hands, {run.play_seconds:.0f} s", flush=True)


def coverage(folder: Path) -> None:
    """The matches are stages of one setup, so that the values are worked out only once."""
    for name, (rules, solved, (opponent, *_)) in tables(folder).items():
        pool = [opponent, solved]
        long = arena.tournament(config(rules, pool, LONG_MATCH, False), out=folder / name, progress=False)
        (truth,) = (row for row in long.rows("leaderboard") if row["name"] == opponent)
        plan, found = make_plan(open_config(config(rules, pool, SHORT_MATCH)), TournamentConfig), []
        with Workers(plan.setup, None) as workers:
            workers.expect(MATCHES * SHORT_MATCH)
            for match in range(MATCHES):
                stage = Competition(plan, plan.players, f"match {match}").next_stage([])
                for job, played in workers.play(stage.jobs(plan.setup.seed), no_progress):
                    stage.add(job, played)
                found.append((stage.estimate().means[0], stage.estimate().margins(ALPHA)[0]))
        means, margins = np.array(found).T * plan.unit.scale
        error = 1.96 * means.std() / MATCHES**0.5
        print(
            f"{name}: {np.sum(abs(means - truth['mean']) <= margins)} of {MATCHES} cover, typically "
            f"± {np.median(margins):.1f}; they average {means.mean():+.2f} ± {error:.2f}, "
            f"against {truth['mean']:+.2f} ± {truth['high'] - truth['mean']:.2f} raw",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        {"savings": savings, "coverage": coverage}[sys.argv[1]](Path(scratch))
