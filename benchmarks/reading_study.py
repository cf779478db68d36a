"""Runs the study `ten-dyke-reading`, and plays its champions against opponents that they never met.

python -m benchmarks.reading_study [FINISHED_STUDY]
"""

import sys
from typing import Any

import numpy as np
from scipy.special import stdtrit

import arena
from arena.config.document import open_config
from benchmarks.adaptive_bots import TABLES, classes_in, winnings
from tests.references.scratch import scratch_run

PRESET, HANDS = "ten-dyke-reading", 400_000


def across_replicates(values: Any) -> str:
    margin = stdtrit(len(values) - 1, 0.975) * np.std(values, ddof=1) / len(values) ** 0.5
    return f"{np.mean(values):+.1f} ± {margin:.1f}"


def measure(run: arena.Run) -> None:
    study = open_config(PRESET).data["study"]
    strangers = [each for (each,) in classes_in("limit").values()]
    before = None
    print("| genome | from the strangers | more than the row above | from limit-solved |")
    for variant, (label, entry) in enumerate(
        zip(study["labels"]["pool.0"], study["sweep"]["pool.0"], strict=True)
    ):
        own = sorted(
            (row for row in run.rows("champions") if row["variant"] == variant),
            key=lambda row: row["replicate"],
        )
        bots = [
            {"bot": entry["bot"], "settings": entry.get("settings", {}), "genes": row["genes"]} for row in own
        ]
        won, from_solved = (
            np.array([winnings(TABLES["limit"], bot, opponents, HANDS).mean() for bot in bots])
            for opponents in (strangers, ["limit-solved"])
        )
        step = "" if before is None else across_replicates(won - before)
        print(
            f"| {label} | {across_replicates(won)} | {step} | {across_replicates(from_solved)} |", flush=True
        )
        before = won
    solved = winnings(TABLES["limit"], {"bot": "limit-solved"}, strangers, HANDS)
    print(f"| limit-solved | {across_replicates(solved)} | | |")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(arena.open_run(sys.argv[1]))
    else:
        with scratch_run(PRESET, arena.study, workers=None) as finished:
            measure(finished)
