"""Tournaments between two copies of one bot, whose true difference is zero."""

from typing import Any

from arena import CALL, FOLD, RAISE, Action, BettingResult, Bot, HoldemView, Memory, compiled
from tests.references.scratch import scratch_run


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


def equal_pair(bot: Any, **tournament: Any) -> dict[str, Any]:
    return {"pool": [{"bot": bot, "count": 2}], "tables": {"hands": 50}, "tournament": tournament}


def covering_zero(bot: Any, tournament: dict[str, Any], seeds: range) -> int:
    covered = 0
    for seed in seeds:
        with scratch_run(equal_pair(bot, hands=4000, **tournament), seed=seed) as run:
            leader = run.rows("leaderboard")[0]
            covered += leader["low"] <= 0 <= leader["high"]
    return covered
