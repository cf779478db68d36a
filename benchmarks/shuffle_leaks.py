"""How much of one hand a few riffles leave for the next, among four players who never fold.

python -m benchmarks.shuffle_leaks
"""

from tests.references.shuffle_leaks import GAMES, paired_share


def main() -> None:
    print(f"| riffles | {' | '.join(GAMES)} |\n|---|{'--:|' * len(GAMES)}")
    for riffles in 0, 1, 2, 3, 4, 5, 7, None:
        cells = ["{:.2f} ± {:.2f}".format(*paired_share(name, riffles)) for name in GAMES]
        print(f"| {'perfect' if riffles is None else riffles} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
