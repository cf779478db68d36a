"""Plays each solved hold'em bot against every other built-in bot, and at other stakes.

python -m benchmarks.solved_bots [limit] [no-limit]
"""

import sys
from typing import Any

import arena
from arena.games.conditions import Conditions
from arena.games.registry import find_game
from arena.players.finding import built_ins_for
from tests.references.scratch import scratch_run

HANDS, SEED = 400_000, "deals that no training saw"
OTHER_STAKES: list[dict[str, Any]] = [
    {"blinds": [50, 100]},
    {"stack": 20},
    {"stack": 50},
    {"stack": 120},
    {"stack": 500},
    {"ante": 1},
]


def result(solved: str, other: Any, betting: dict[str, Any]) -> tuple[float, float]:
    config = {"betting": betting, "pool": [solved, other], "tournament": {"hands": HANDS}}
    with scratch_run(config, seed=SEED, workers=None) as run:
        (row,) = (row for row in run.rows("leaderboard") if row["name"] == solved)
        assert not row["faults"]
        return row["mean"], row["high"] - row["mean"]


def main(structure: str) -> None:
    solved, betting = f"{structure}-solved", {"structure": structure}
    others = built_ins_for(Conditions.read(find_game("holdem"), {"betting": betting}))
    results = {other: result(solved, other, betting) for other in others if other != solved}
    if structure == "limit":
        briefly = {"exploit.hands": 1, "tournament.hands": 400}
        with scratch_run("limit-coarse", arena.solve, workers=None, set=briefly) as coarse:
            results["the coarse solution"] = result(solved, coarse.folder / "champion.yaml", betting)
            mean, margin = result("limit-bred", coarse.folder / "champion.yaml", betting)
            print(f"limit-bred against the coarse solution: {mean:+,.1f} ± {margin:.1f}")
    else:
        for stakes in OTHER_STAKES:
            for other in ("no-limit-champion", "tight-aggressive", "push-or-fold"):
                results[f"{other}, with {stakes}"] = result(solved, other, betting | stakes)
    for other, (mean, margin) in results.items():
        print(f"{solved} against {other}: {mean:+,.1f} ± {margin:.1f}")


if __name__ == "__main__":
    for each in sys.argv[1:] or ("limit", "no-limit"):
        main(each)
