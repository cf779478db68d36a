"""What duplicate play and luck removal save in heads-up limit, in hands and in time, and their bias.

python -m benchmarks.luck_removal
"""

from typing import Any, NamedTuple

from arena import CALL, FOLD, RAISE, Action, Bot, HoldemView, Setting, compiled
from benchmarks.scratch import scratch_run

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


class PlainBanded(Banded):
    def act(self, view: HoldemView) -> Action:
        return super().act(view)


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


def main() -> None:
    for pair in PAIRS:
        for bot, hands in (Banded, 4_000_000), (PlainBanded, 1_000_000):
            results = {method: measure(pair, method, hands, bot) for method in METHODS}
            raw = results["raw"]
            for method, each in results.items():
                in_hands = (raw.margin / each.margin) ** 2
                in_time = in_hands * raw.seconds / each.seconds
                print(
                    f"{pair} {bot.__name__:12} {method:13} {in_hands:5.1f}x in hands {in_time:5.1f}x in time",
                    flush=True,
                )
    for method, hands, seed in ("both", 2_000_000, 1), ("raw", 200_000_000, 2):
        each = measure(PAIRS[0], method, hands, seed=seed)
        print(f"{method}, {each.hands:,} hands: {each.mean:+.2f} ± {each.margin:.2f}")


if __name__ == "__main__":
    main()
