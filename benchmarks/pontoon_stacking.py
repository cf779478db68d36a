"""What stacking the discards does at pontoon."""

import sys
from statistics import mean

from tests.references.scratch import scratch_run

ROUNDS = 4_000_000
RIFFLES = (0, 1, 2, 3)


def measure(riffles: int, stacking: bool, rounds: int) -> tuple[float, str]:
    """The share of hands that are naturals, and the stacker's winnings."""
    changes = {"shuffling.riffles": riffles, "rules.stacking": stacking, "tournament.hands": rounds}
    with scratch_run("pontoon-stacking", set=changes) as run:
        (row,) = (row for row in run.rows("leaderboard") if row["name"] == "stacker")
        naturals = mean(each["naturals"] for each in run.rows("roles"))
    return naturals, f"{row['mean']:+.2f} ± {row['high'] - row['mean']:.2f}"


def main(rounds: int = ROUNDS) -> None:
    print("| riffles | naturals, sorted | naturals, stacked | stacker wins, sorted | stacker wins, stacked |")
    print("|--:|--:|--:|--:|--:|")
    for riffles in RIFFLES:
        naturals, wins = zip(*(measure(riffles, stacking, rounds) for stacking in (False, True)), strict=True)
        print(f"| {riffles} | {naturals[0]:.2f}% | {naturals[1]:.2f}% | {wins[0]} | {wins[1]} |", flush=True)


if __name__ == "__main__":
    main(*(int(float(argument)) for argument in sys.argv[1:]))
