"""Times Arena against its peers, in turn, on one core, through the public API.

    python -m benchmarks.speed PEERS [--repeats N] [--only WORD]

PEERS is a folder with peer_speed.py and ten_dyke_limit.py. Those need open-spiel and pokers installed.
"""

import argparse
import json
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

import arena
from benchmarks.ratios import spread
from benchmarks.work import WORK
from tests.references.scratch import scratch_run

SIX_SEATS = ["--game", "nl6", "--policy", "random", "--seconds", "1.5"]
PEERS = {
    "limit": [["peer_speed.py", "open_spiel", "--game", "fl2", "--seconds", "1.5"]],
    "reader": [[str(Path(__file__).resolve().with_name("spiel_reader.py")), "1.5"]],
    "no-limit": [["peer_speed.py", "open_spiel", *SIX_SEATS], ["peer_speed.py", "pokers", *SIX_SEATS]],
    "blackjack": [["peer_speed.py", "open_spiel_blackjack", "--seconds", "1.5"]],
    "ten-dyke": [["ten_dyke_limit.py"]],
}
"""Of two, the faster counts."""


def peer_speed(folder: Path, command: list[str]) -> float:
    done = subprocess.run(
        [sys.executable, "-B", *command], cwd=folder, capture_output=True, text=True, check=True
    )
    return float(json.loads(done.stdout.splitlines()[-1])["hands_per_s"])


def own_speed(config: Any) -> tuple[float, float]:
    """Hands a second of wall time, and decisions a hand."""
    with scratch_run(config, arena.evolve if isinstance(config, str) else arena.tournament) as run:
        return run.hands / run.play_seconds, run.decisions / run.hands


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peers", type=Path)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    print("| work | hands a second | decisions a hand | peer's hands a second | ratio (least to most) |")
    for work in (each for each in WORK if options.only in each.name):
        own_speed(work.config)  # compiles
        turns = [
            (*own_speed(work.config), max(peer_speed(options.peers, peer) for peer in PEERS[work.peer]))
            for _ in range(options.repeats)
        ]
        own, decisions, peer = map(statistics.median, zip(*turns, strict=True))
        ratios = [turn[0] / turn[2] for turn in turns]
        print(
            f"| {work.name} | {round(own, -3):,.0f} | {decisions:.1f} | {peer:,.0f} | {spread(ratios)} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
