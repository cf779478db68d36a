"""Plays many seeded tournaments between equal bots, and counts how often the verdict is wrong.

python -m benchmarks.honest_intervals [TOURNAMENTS]
"""

import sys
from typing import Any

from arena import CALL, FOLD, RAISE, Action, BettingResult, Bot, HoldemView, Memory, compiled
from benchmarks.scratch import scratch_run


class Moody(Bot):
    """Learns within a sitting, and badly: early luck sets its mood, so its hands are far from independent."""

    mood = Memory(0.0)

    @compiled
    def act(self, view: HoldemView) -> Action:
        strength = view.quality + self.mood + 30 * (self.random() - 0.5)
        if strength > 65 and view.can_raise:
            return RAISE
        return CALL if strength > 40 or view.to_call == 0 else FOLD

    @compiled
    def hand_over(self, result: BettingResult) -> None:
        self.mood = min(max(self.mood + 10 * result.won / (result.hand + 1), -50.0), 50.0)


CASES: dict[str, tuple[Any, dict[str, Any]]] = {
    "bots that randomise": ("random", {}),
    "the same, luck removed": ("random", {"remove_luck": True}),
    "bots that learn within a sitting": (Moody, {}),
    "the same, luck removed, no duplicate": (Moody, {"remove_luck": True, "duplicate": False}),
}


def equal_pair(bot: Any, **tournament: Any) -> dict[str, Any]:
    return {"pool": [{"bot": bot, "count": 2}], "tables": {"hands": 50}, "tournament": tournament}


def covering_zero(bot: Any, tournament: dict[str, Any], seeds: range) -> int:
    covered = 0
    for seed in seeds:
        with scratch_run(equal_pair(bot, hands=4000, **tournament), seed=seed) as run:
            leader = run.rows("leaderboard")[0]
            covered += leader["low"] <= 0 <= leader["high"]
    return covered


def false_winners(bot: Any, seeds: range) -> int:
    named = 0
    for seed in seeds:
        with scratch_run(equal_pair(bot, hands=200_000, until="winner"), seed=seed) as run:
            named += run.winner is not None
    return named


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]) if sys.argv[1:] else 1000)
    for name, (bot, tournament) in CASES.items():
        print(f"{name}: {covering_zero(bot, tournament, seeds)} of {len(seeds)} cover zero", flush=True)
    for name, bot in ("randomise", "random"), ("learn", Moody):
        print(f"until a winner, bots that {name}: {false_winners(bot, seeds)} false winners", flush=True)
