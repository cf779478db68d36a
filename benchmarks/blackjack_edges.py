"""Simulates the blackjack edges that are known exactly, and prints ours beside them.

python -m benchmarks.blackjack_edges [ROUNDS [WORKERS]]

The default number of rounds gives a standard error under 0.005 points. It fails if a figure is more
than three standard errors out.
"""

import sys

from tests.references.blackjack_edges import CASES, simulate

ROUNDS = 550_000_000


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
