"""Times a commit against its parent, in turn, on one core. It fails if some work has become slower.

python -m benchmarks.regression [COMMIT] [--base COMMIT] [--repeats N] [--only WORD] [--commands]
"""

import argparse
import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.ratios import spread
from benchmarks.work import COMMANDS, WORK, Command

SLOWER = 0.9
"""A slowdown is a ratio below this in every repeat, which noise seldom gives."""
ROOT = Path(__file__).resolve().parents[1]
PLAYER = """
import json, sys, tempfile
import arena
for config in map(json.loads, sys.stdin):
    with tempfile.TemporaryDirectory() as folder:
        play = arena.evolve if isinstance(config, str) else arena.tournament
        run = play(config, out=folder, seed="one seed for both of the commits", workers=1, progress=False)
        print(run.hands / run.play_seconds, flush=True)
"""


class Commit:
    """A copy of one commit's files, and a Python that has imported them."""

    def __init__(self, name: str, tree: str, player: "subprocess.Popen[str]") -> None:
        self._name, self._tree, self._player = name, tree, player

    def hands_a_second(self, config: Any) -> float:
        assert self._player.stdin and self._player.stdout
        print(json.dumps(config), file=self._player.stdin, flush=True)
        return float(self._player.stdout.readline())

    def runs_a_second(self, command: Command) -> float:
        with tempfile.TemporaryDirectory() as cache:
            line, started = [sys.executable, "-m", "arena", *command.arguments], time.perf_counter()
            environment = os.environ | ({"ARENA_CACHE": cache} if command.is_first else {})
            subprocess.run(line, cwd=self._tree, env=environment, capture_output=True, check=True)
            seconds = time.perf_counter() - started
        print(f"{self._name} took {seconds:.2f} s.", file=sys.stderr)
        return 1 / seconds


@contextmanager
def checked_out(commit: str) -> Iterator[Commit]:
    with tempfile.TemporaryDirectory() as tree:
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=True)
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=tree, check=True)
        compileall.compile_dir(Path(tree, "arena"), quiet=1)  # as installing it would
        command, pipe = [sys.executable, "-c", PLAYER], subprocess.PIPE  # it imports from where it runs
        with subprocess.Popen(command, cwd=tree, stdin=pipe, stdout=pipe, text=True) as player:
            yield Commit(commit, tree, player)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default="HEAD")
    parser.add_argument("--base")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--only", default="")
    parser.add_argument("--commands", action="store_true", help="time whole commands on all cores instead")
    options = parser.parse_args()
    measures: dict[str, Callable[[Commit], float]] = {
        work.name: partial(Commit.hands_a_second, config=work.config) for work in WORK
    }
    if options.commands:
        measures = {each.name: partial(Commit.runs_a_second, command=each) for each in COMMANDS}
    measures = {name: speed for name, speed in measures.items() if options.only in name}
    first_runs = {each.name for each in COMMANDS if each.is_first}
    slower = []
    with checked_out(options.commit) as new, checked_out(options.base or f"{options.commit}~") as old:
        for name, speed in measures.items():
            for commit in () if name in first_runs else (new, old):
                speed(commit)  # compiles
            ratios = [speed(new) / speed(old) for _ in range(options.repeats)]
            print(f"{name}: {spread(ratios)} times as fast", flush=True)
            slower += [name] * (max(ratios) < SLOWER)
    if slower:
        sys.exit(f"Slower: {'; '.join(slower)}")


if __name__ == "__main__":
    main()
