"""Times what a user waits for: starting, two workers against one, ten times the work, memory and storage.

python -m benchmarks.scaling [memory|start|workers|growth|storage]...
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import arena
from arena import CALL, FOLD, Action, Bot, Gene, HoldemView
from benchmarks.ratios import spread
from tests.references.scratch import scratch_run

REPEATS = 5


class Plain(Bot):
    nerve = Gene(0, 100)

    def act(self, view: HoldemView) -> Action:
        return CALL if view.quality > self.nerve or view.to_call == 0 else FOLD


def seconds_of(config: Any, command: Any, **options: Any) -> float:
    with scratch_run(config, command, **options) as run:
        return run.play_seconds


def command_seconds(folder: str, *arguments: str) -> float:
    started, environment = time.perf_counter(), os.environ | {"ARENA_CACHE": str(Path(folder, "cache"))}
    subprocess.run(
        [sys.executable, "-m", "arena", *arguments],
        cwd=folder,
        env=environment,
        capture_output=True,
        check=True,
    )
    return time.perf_counter() - started


def start() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print(f"--help: {min(command_seconds(folder, '--help') for _ in range(5)):.2f} s")
        for state in ("first ever", *["warm"] * REPEATS):
            print(f"ten-dyke, {state}: {command_seconds(folder, 'evolve', 'ten-dyke'):.1f} s", flush=True)


def workers() -> None:
    python_pool = {
        "pool": [{"bot": Plain, "count": 32}],
        "tables": {"per_evening": 512},
        "evolution": {"scheme": "ten-dyke", "evenings": 40},
    }
    study = {
        "pool": [{"bot": "threshold", "count": 32}],
        "study": {"replicates": 8, "sweep": {"evolution.sigma": [2, 9]}},
    }
    cases = {
        "a large tournament": (
            {"pool": ["threshold", "random"], "tournament": {"hands": 10**7}},
            arena.tournament,
        ),
        "a study": (study, arena.study),
        "an evolution of Python bots": (python_pool | {"tournament": {"hands": 10_000}}, arena.evolve),
        "ten-dyke": ("ten-dyke", arena.evolve),
    }
    for name, case in cases.items():
        turns = [[seconds_of(*case, workers=count) for count in (2, 1, None)] for _ in range(REPEATS)]
        by_two, by_default = ([turn[1] / turn[place] for turn in turns] for place in (0, 2))
        print(f"{name}: two workers {spread(by_two)}, the default {spread(by_default)}", flush=True)


def growth() -> None:
    def tournament(hands: int, pool: int) -> float:
        return seconds_of(
            {"pool": [{"bot": "random", "count": pool}], "tournament": {"hands": hands}}, arena.tournament
        )

    def evolution(evenings: int, pool: int) -> float:
        changes = {"evolution.evenings": evenings, "pool.0.count": pool, "tables.per_evening": pool // 2}
        changes |= {"tournament.hands": 50_000, "evolution.race_hands": 50_000}
        return seconds_of("ten-dyke", arena.evolve, set=changes)

    print(f"ten times the hands: {tournament(2 * 10**7, 10) / tournament(2 * 10**6, 10):.1f}x")
    print(f"ten times the pool, and hands: {tournament(2 * 10**7, 100) / tournament(2 * 10**6, 10):.1f}x")
    print(f"ten times the evenings: {evolution(5000, 32) / evolution(500, 32):.1f}x")
    print(f"ten times the pool, and tables: {evolution(500, 320) / evolution(500, 32):.1f}x")


def memory() -> None:
    for hands in (10**6, 10**9):
        with tempfile.TemporaryDirectory() as folder:
            command = f"-m arena tournament --game holdem threshold folder --hands {hands} --out".split()
            with subprocess.Popen([sys.executable, *command, folder], stdout=subprocess.DEVNULL) as run:
                peak = os.wait4(run.pid, 0)[2].ru_maxrss  # of it, or of any of its workers
            report = Path(folder, "report.html").stat().st_size
            print(
                f"{hands:,} hands: {peak / 1024:.0f} MB in the largest process, "
                f"and a report of {report:,} bytes",
                flush=True,
            )


def storage() -> None:
    for count in (30, 300, 1000):
        with scratch_run({"pool": [{"bot": "threshold", "count": count}]}) as run:
            print(f"A pool of {count:,} stores {(run.folder / 'run.sqlite').stat().st_size / 1e6:.1f} MB.")


if __name__ == "__main__":
    # Memory comes first, since a child's peak is never less than this process's size as it starts.
    for part in (memory, start, workers, growth, storage):
        if part.__name__ in sys.argv or not sys.argv[1:]:
            part()
