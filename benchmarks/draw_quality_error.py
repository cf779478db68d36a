"""How far five-card draw's quality lies from dealing the opponent from the cards that are really left.

python -m benchmarks.draw_quality_error
"""

import numpy as np

from arena.games.draw.ranking import Pack
from tests.references.draw_quality import errors

HANDS = 200
PACKS = {"no wild cards": Pack(), "one joker": Pack(1), "two jokers": Pack(2), "deuces wild": Pack(0, True)}


def main() -> None:
    print("| pack | before: mean | largest | after: mean | largest |\n|---|--:|--:|--:|--:|")
    for name, pack in PACKS.items():
        rng = np.random.default_rng(1)
        sizes = np.abs([errors(pack, rng) for _ in range(HANDS)])
        print(
            f"| {name} | {' | '.join(f'{each.mean():.2f} | {each.max():.2f}' for each in sizes.T)} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
