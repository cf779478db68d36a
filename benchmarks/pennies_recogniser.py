"""How soon the pattern recogniser learns each opponent."""

import sys

from tests.references.pennies import every_pattern, shares_won

SITTINGS = 2000


def main(sittings: int = SITTINGS) -> None:
    patterns = shares_won(every_pattern(), sittings)
    stretches = list(patterns["H"])
    rows = {
        f"the hardest of {len(patterns)} patterns, in each stretch": {
            plays: min(row[plays] for row in patterns.values()) for plays in stretches
        },
        **shares_won(["win-stay-lose-shift", "habits", "coin"], 10 * sittings),
    }
    print(f"| opponent | {' | '.join(plays.replace('_', ' ') for plays in stretches)} |")
    print("|---|" + "--:|" * len(stretches))
    for name, row in rows.items():
        print(f"| {name} | {' | '.join(f'{share:.1f}' for share in row.values())} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
