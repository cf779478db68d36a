"""What duplicate play and luck removal save in heads-up limit, in hands and in time, and their bias.

python -m benchmarks.luck_removal
"""

from statistics import median

from arena import Action, HoldemView
from tests.references.luck import METHODS, PAIRS, Banded, measure

REPEATS = 5


class PlainBanded(Banded):
    def act(self, view: HoldemView) -> Action:
        return super().act(view)


def main() -> None:
    for pair in PAIRS:
        for bot, hands in (Banded, 1_000_000), (PlainBanded, 200_000):
            turns = [
                {method: measure(pair, method, hands, bot) for method in METHODS} for _ in range(REPEATS)
            ]
            for method in METHODS:
                in_hands = (turns[0]["raw"].margin / turns[0][method].margin) ** 2
                in_time = in_hands * median(turn["raw"].seconds / turn[method].seconds for turn in turns)
                print(
                    f"{pair} {bot.__name__:12} {method:13} {in_hands:5.1f}x in hands {in_time:5.1f}x in time",
                    flush=True,
                )
    for method, hands, seed in ("both", 2_000_000, 1), ("raw", 200_000_000, 2):
        each = measure(PAIRS[0], method, hands, seed=seed)
        print(f"{method}, {each.hands:,} hands: {each.mean:+.2f} ± {each.margin:.2f}")


if __name__ == "__main__":
    main()
