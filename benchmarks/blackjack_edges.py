"""Simulates the blackjack edges that are known exactly, and prints ours beside them.

python benchmarks/blackjack_edges.py [ROUNDS [WORKERS]]

The default number of rounds gives a standard error under 0.005 points. It fails if a figure is more
than three standard errors out.
"""

import sys
import tempfile
from typing import Any

import arena

ROUNDS = 550_000_000
CASES: list[tuple[str, str, dict[str, Any], float]] = [
    (
        "1 deck, S17, no DAS, one split",
        "basic",
        {"decks": 1, "double_after_split": False, "split_hands": 2},
        -0.0139,
    ),
    ("6 decks, S17, DAS", "basic", {}, -0.4059),
    ("6 decks, H17, DAS", "basic", {"hit_soft_17": True}, -0.6182),
    ("8 decks, S17, DAS, surrender", "basic", {"decks": 8, "surrender": True}, -0.3565),
    ("6 decks, S17", "mimic", {}, -5.676),
]


def simulate(bot: str, rules: dict[str, Any], rounds: int, workers: int | None) -> tuple[float, float]:
    """The edge in percent, and its standard error."""
    config = {
        "game": "blackjack",
        "seed": "exact edges",
        "rules": {"shuffle": "every-round", **rules},
        "tables": {"hands": 10_000},
        "pool": [bot],
        "tournament": {"hands": rounds},
    }
    with tempfile.TemporaryDirectory() as folder:
        run = arena.tournament(config, workers=workers, out=folder, progress=False)
        return run.rows("outcomes")[0]["edge"], 100 * run.rows("risks")[0]["deviation"] / run.hands**0.5


def main(rounds: int = ROUNDS, workers: int | None = None) -> int:
    print("| rules | bot | exact | ours | standard error | errors out |\n|---|---|--:|--:|--:|--:|")
    worst = 0.0
    for name, bot, rules, exact in CASES:
        edge, error = simulate(bot, rules, rounds, workers)
        worst = max(worst, abs(edge - exact) / error)
        print(
            f"| {name} | {bot} | {exact} | {edge:.4f} | {error:.4f} | {(edge - exact) / error:+.1f} |",
            flush=True,
        )
    return int(worst > 3)


if __name__ == "__main__":
    sys.exit(main(*(int(float(argument)) for argument in sys.argv[1:])))
