"""How much of one hand a few riffles leave for the next, among four players who never fold.

python -m benchmarks.shuffle_leaks
"""

import math

import numpy as np

from arena import CALL
from arena.games.registry import find_game
from arena.games.ruleset import Ruleset
from arena.games.stepping import SteppedTable

SEATS, HANDS = 4, 500
GAMES = {"brag": ("holes", {"rounds": 1}), "holdem": ("holes", {}), "draw": ("dealt_hands", {})}


def paired_share(name: str, riffles: int | None, sittings: int = 200) -> tuple[float, float]:
    """The percentage of dealt hands that hold two cards of one rank, and its 95% margin."""
    game, (field, betting) = find_game(name), GAMES[name]
    settings = game.settings_type.model_validate({"betting": betting, "shuffling": {"riffles": riffles}})
    shares = []
    for seed in range(sittings):
        table, hands = SteppedTable(Ruleset(game, settings, SEATS), seed), []
        for hand in range(HANDS + 1):
            table.start_hand(hand)
            hands.append(table.record[field][:SEATS] // 4)
            while table.seat is not None:
                table.act(CALL.code)
        ranks = np.sort(hands[1:])  # the first shuffle is perfect
        shares.append(100 * (np.diff(ranks) == 0).any(axis=-1).mean())
    return float(np.mean(shares)), 1.96 * float(np.std(shares, ddof=1)) / math.sqrt(sittings)


def main() -> None:
    print(f"| riffles | {' | '.join(GAMES)} |\n|---|{'--:|' * len(GAMES)}")
    for riffles in 0, 1, 2, 3, 4, 5, 7, None:
        cells = ["{:.2f} ± {:.2f}".format(*paired_share(name, riffles)) for name in GAMES]
        print(f"| {'perfect' if riffles is None else riffles} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
