"""The blackjack edges that are known exactly, and a simulation of each."""

from typing import Any

from tests.references.scratch import scratch_run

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
    with scratch_run(config, workers=workers) as run:
        return run.rows("outcomes")[0]["edge"], 100 * run.rows("risks")[0]["deviation"] / run.hands**0.5
