"""Times Arena against its peers, in turn, on one core, through the public API.

    python -m benchmarks.speed PEERS [--repeats N] [--only WORD]

PEERS is a folder with peer_speed.py and ten_dyke_limit.py. Those need open-spiel and pokers installed.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

import arena
from benchmarks.ratios import spread
from tests.references.scratch import scratch_run

PLAIN_BOTS = {
    "calls": "CALL",
    "reads": "CALL if view.quality > 40 or view.to_call == 0 else FOLD",
}
LIMIT_SPEED = ["ten_dyke_limit.py"]
SPIEL_LIMIT = ["peer_speed.py", "open_spiel", "--game", "fl2", "--seconds", "1.5"]
SPIEL_SIX = ["peer_speed.py", "open_spiel", "--game", "nl6", "--policy", "random", "--seconds", "1.5"]
POKERS_SIX = ["peer_speed.py", "pokers", "--game", "nl6", "--policy", "random", "--seconds", "1.5"]
SPIEL_BLACKJACK = ["peer_speed.py", "open_spiel_blackjack", "--seconds", "1.5"]


class Work(NamedTuple):
    name: str
    config: Any
    peers: list[list[str]]
    """The faster counts."""


def tournament(
    bot: str, hands: int, seats: int = 2, game: str = "holdem", more: Any = None, **rules: Any
) -> dict[str, Any]:
    pool = [{"bot": bot, "count": seats}]
    return {
        "game": game,
        "tables": {"seats": seats},
        "pool": pool,
        "tournament": {"hands": hands, "remove_luck": False, **rules},
        **(more or {}),
    }


def all_work(folder: Path) -> list[Work]:
    for name, answer in PLAIN_BOTS.items():
        text = f"from arena import *\nclass Plain(Bot):\n    def act(self, view):\n        return {answer}\n"
        (folder / f"{name}.py").write_text(text)
    calls, reads = (str(folder / f"{name}.py") for name in PLAIN_BOTS)
    no_limit, six = {"betting": {"structure": "no-limit"}}, [SPIEL_SIX, POKERS_SIX]
    shoe = {"rules": {"decks": 6, "shuffle": "every-round"}}
    return [
        Work("ten-dyke", "ten-dyke", [LIMIT_SPEED]),
        Work("limit, compiled, calling", tournament("caller", 6_000_000), [SPIEL_LIMIT]),
        Work("limit, compiled, reading quality", tournament("threshold", 4_000_000), [SPIEL_LIMIT]),
        Work("no-limit, compiled, random", tournament("random", 2_400_000, 6, more=no_limit), six),
        Work(
            "no-limit, compiled, reading quality",
            tournament("sized-threshold", 2_400_000, 6, more=no_limit),
            six,
        ),
        Work("limit, Python, calling", tournament(calls, 300_000), [SPIEL_LIMIT]),
        Work("limit, Python, reading quality", tournament(reads, 300_000), [SPIEL_LIMIT]),
        Work("limit, Python, calling, defaults", tournament(calls, 300_000, remove_luck=None), [SPIEL_LIMIT]),
        Work("limit, sandboxed, calling", tournament(calls, 512_000, sandbox=True), [SPIEL_LIMIT]),
        Work("limit, sandboxed, reading quality", tournament(reads, 512_000, sandbox=True), [SPIEL_LIMIT]),
        Work(
            "limit, sandboxed, calling, defaults",
            tournament(calls, 512_000, sandbox=True, remove_luck=None),
            [SPIEL_LIMIT],
        ),
        Work("blackjack, basic", tournament("basic", 12_000_000, 1, "blackjack", shoe), [SPIEL_BLACKJACK]),
        Work(
            "brag, four seats, compiled, reading quality",
            tournament("threshold", 6_000_000, 4, "brag"),
            [SPIEL_LIMIT],
        ),
        Work(
            "brag, four seats, Python, reading quality", tournament(reads, 100_000, 4, "brag"), [SPIEL_LIMIT]
        ),
    ]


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
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    print("| work | hands a second | decisions a hand | peer's hands a second | ratio (least to most) |")
    with tempfile.TemporaryDirectory() as folder:
        for work in (each for each in all_work(Path(folder)) if options.only in each.name):
            turns = [
                (*own_speed(work.config), max(peer_speed(options.peers, peer) for peer in work.peers))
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
