"""Counts how often intervals hold the truth where big pots are rare, and what that costs in ordinary runs.

python -m benchmarks.rare_pots [coverage | looks | compare | widening] [MATCHES]
"""

import sys
from dataclasses import replace
from typing import Any
from unittest.mock import patch

import numpy as np

import arena
from arena.ranking.intervals import ALPHA
from tests.references.rare_pots import ACES, ALWAYS, DEEP, AcesOnly, Trapper, matches, shover

NO_LIMIT = {"structure": "no-limit"}
PAIRS: dict[str, dict[str, Any]] = {
    "always shoves; calls with aces": {"pool": [ALWAYS, ACES], "betting": DEEP},
    "shoves aces; always calls": {"pool": [shover("aces", 84, 0), "caller"], "betting": DEEP},
    "shoves good hands; calls with better": {
        "pool": [shover("good", 62, 0), shover("better", 100, 72)],
        "betting": DEEP,
    },
    "bets the pot with monsters; always calls": {
        "pool": [{"bot": Trapper, "settings": {"above": 99.5}}, "caller"],
        "betting": {"structure": "pot-limit"},
    },
    "limit: raises with monsters; always raises": {
        "pool": [{"bot": Trapper, "settings": {"above": 99.5}}, "raiser"],
    },
    "limit: raises with aces; always raises": {"pool": [AcesOnly, "raiser"]},
}
ORDINARY: dict[str, dict[str, Any]] = {
    "limit": {"pool": ["tight-aggressive", "loose-passive"]},
    "no-limit": {"pool": ["tight-aggressive", "loose-aggressive"], "betting": NO_LIMIT},
    "no-limit, two tight bots": {"pool": ["tight-aggressive", "tight-passive"], "betting": NO_LIMIT},
    "no-limit, six seats": {
        "pool": [
            "tight-aggressive",
            "loose-aggressive",
            "tight-passive",
            "loose-passive",
            "threshold",
            "caller",
        ],
        "betting": NO_LIMIT,
        "tables": {"seats": 6},
    },
    "blackjack": {"game": "blackjack", "pool": ["basic", "hi-lo"]},
}
LENGTHS = 200, 1000, 10_000
_TRUE_HANDS = 10_000_000
_PER_100_BIG_BLINDS = 100 / 2


def truth_of(pair: dict[str, Any]) -> float:
    """The first bot's chips a hand."""
    (stage,) = matches(pair | {"tournament": {"hands": _TRUE_HANDS}}, 1)
    return float(stage.estimate().means[0])


def shares(config: dict[str, Any], truth: float, count: int, more_hands: int = 0) -> str:
    """In percent: intervals that hold the truth, the same by the spread alone, and false winners."""
    found = []
    for stage in matches(config, count, more_hands):
        estimate, winner = stage.estimate(), stage.winner()
        miss = abs(estimate.means[0] - truth)
        margins = [each.margins(stage.alpha)[0] for each in (estimate, replace(estimate, unseen=0.0))]
        is_false = winner is not None and truth * (1, -1)[winner] <= 0
        found.append([miss <= margins[0], miss <= margins[1], is_false])
    return "{:.1f} ({:.0f}), {:.1f}".format(*100 * np.mean(found, axis=0))


def coverage(count: int) -> None:
    for name, pair in PAIRS.items():
        truth = truth_of(pair)
        ways = {
            "": pair,
            "luck removed": pair | {"tournament": {"remove_luck": True}},
            "5 rounds, no duplicate": pair | {"tournament": {"duplicate": False}},
        }
        for way, config in ways.items():
            cells = []
            for hands in LENGTHS:
                sized = config | {"tournament": config.get("tournament", {}) | {"hands": hands}}
                if way.startswith("5 rounds"):
                    sized["tables"] = {"hands": hands // 10}
                cells.append(shares(sized, truth, count))
            print(f"| {name} ({truth:+.3f} chips) | {way} | {' | '.join(cells)} |", flush=True)


def looks(count: int) -> None:
    for name, pair in PAIRS.items():
        truth = truth_of(pair)
        until = [
            shares(pair | {"tournament": {"hands": hands, "until": "winner"}}, truth, count)
            for hands in LENGTHS
        ]
        extended = shares(pair | {"tournament": {"hands": 1000}}, truth, count, 1000)
        print(f"| {name} | until: {' | '.join(until)} | extended: {extended} |", flush=True)
    equal = {"pool": [{"bot": "random", "count": 2}], "tournament": {"hands": 2000}}
    print(f"equal bots, extended: {shares(equal, 0, count, 2000)}")


def compare(count: int) -> None:
    """Against one who calls with aces, always shoving is worse than never doing so."""
    timid = shover("timid", 100, 100)
    first, second = (truth_of({"pool": [bot, ACES], "betting": DEEP}) for bot in (ALWAYS, timid))
    truth = (first - second) * _PER_100_BIG_BLINDS
    options: dict[str, Any] = {"game": "holdem", "rules": {"betting": DEEP}, "workers": 1, "progress": False}
    for hands in LENGTHS:
        with patch(
            "arena.authoring.comparing.disagreements", return_value=[]
        ):  # which takes most of the time
            found = [
                arena.compare(ALWAYS, timid, [ACES], hands=hands, seed=n, **options) for n in range(count)
            ]
        covered = sum(each.gap["low"] <= truth <= each.gap["high"] for each in found)
        false = sum(each.better == ALWAYS["name"] for each in found)
        print(f"{hands:,} hands: {covered} of {count} hold {truth:+.1f}, and {false} prefer the worse bot")


def widening() -> None:
    for name, config in ORDINARY.items():
        cells = []
        for hands in 10_000, 200_000:
            (stage,) = matches(config | {"tournament": {"hands": hands}}, 1)
            estimate = stage.estimate()
            ratios = estimate.margins(ALPHA) / replace(estimate, unseen=0.0).margins(ALPHA)
            cells.append(f"{ratios.max() - 1:.1%}")
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    part = sys.argv[1] if sys.argv[1:] else "coverage"
    count = int(sys.argv[2]) if sys.argv[2:] else 300
    if part == "widening":
        widening()
    else:
        {"coverage": coverage, "looks": looks, "compare": compare}[part](count)
