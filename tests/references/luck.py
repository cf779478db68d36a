"""One heads-up limit match, scored raw, in duplicate, with luck removed, or with both."""

from typing import Any, NamedTuple

from arena import CALL, FOLD, RAISE, Action, Bot, HoldemView, Setting, compiled
from tests.references.scratch import scratch_run

PAIRS = [((55, 75), (40, 60)), ((50, 70), (47, 67))]
METHODS = {
    "raw": (False, False),
    "duplicate": (True, False),
    "luck removed": (False, True),
    "both": (True, True),
}


class Banded(Bot):
    """Folds to a bet below one quality, and raises above another."""

    low = Setting(50.0)
    high = Setting(70.0)

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.quality > self.high and view.can_raise:
            return RAISE
        return FOLD if view.quality < self.low and view.to_call else CALL


class Measured(NamedTuple):
    mean: float
    margin: float
    hands: int
    seconds: float


def measure(pair: Any, method: str, hands: int, bot: type[Bot] = Banded, seed: int = 0) -> Measured:
    pool = [{"bot": bot, "name": str(band), "settings": {"low": band[0], "high": band[1]}} for band in pair]
    duplicate, remove_luck = METHODS[method]
    rules = {"hands": hands, "duplicate": duplicate, "remove_luck": remove_luck}
    with scratch_run({"pool": pool, "tournament": rules, "tables": {"hands": 100}}, seed=seed) as run:
        # The pairs' table has a sample for each sitting or duplicate set, so its margin is itself precise.
        (row,) = (row for row in run.rows("pairs") if row["name"] == str(pair[0]))
        return Measured(row["mean"], row["high"] - row["mean"], run.hands, run.play_seconds)
