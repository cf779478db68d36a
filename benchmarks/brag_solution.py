"""How `brag-solved` plays, and how it compares with Bell's bidders: python -m benchmarks.brag_solution"""

import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

import arena
from arena.players.finding import find_bot
from tests.references.scratch import scratch_run

SEED, DEALS, ROUNDS = "deals that no training saw", 60_000, 3
RIVALS = ("position", "pot-odds", "rounds", "brag-champion")
_FEWEST_DECISIONS = 200


def threshold(decisions: list[tuple[float, float]]) -> str:
    """The percentile that best parts staying from dropping, and how often it stays with less."""
    if len(decisions) < _FEWEST_DECISIONS:
        return "-"
    percentiles, stays = np.array(sorted(decisions)).T
    below = int(np.concatenate([[0], (2 * stays - 1).cumsum()]).argmin())
    bluffs = f" ({100 * stays[:below].mean():.0f}%)" if below else ""
    return f"{percentiles[min(below, len(stays) - 1)]:.0f}{bluffs}"


def thresholds(seats: int) -> None:
    """In the first round, apart for when nobody has bid, and when somebody has."""
    bot: Any = find_bot("brag-solved", "brag", Path.cwd()).bot()
    seen = defaultdict[tuple[int, int], list[tuple[float, float]]](list)
    for seed in range(DEALS):
        state = arena.deal("brag", seed, seats=seats)
        while not state.over:
            view: Any = state.view()
            is_first = view.round == 1 and view.first_bidder == view.position + 1
            stays = bot.policy(view)[1]
            seen[0 if is_first else view.round, view.position].append((view.percentile, stays))
            state.play(arena.CALL if bot.random() < stays else arena.FOLD)
    for row, name in enumerate(["1, nobody has bid", "1, after a bid", *map(str, range(2, ROUNDS + 1))]):
        print(f"| {seats} | {name} | {' | '.join(threshold(seen[row, seat]) for seat in range(seats))} |")


def alone(bot: str, others: str, seats: int) -> str:
    config = {"game": "brag", "tables": {"seats": seats}, "pool": [bot, others]}
    with scratch_run(config | {"tournament": {"hands": 1_200_000, "schedule": "gauntlet"}}, seed=SEED) as run:
        (row,) = (row for row in run.rows("leaderboard") if row["name"] == bot)
        return f"{row['mean']:+.1f} ± {row['high'] - row['mean']:.1f}"


def gain_by_deviating(bot: str, seats: int) -> str:
    changes = {"tables.seats": seats, "exploit.hands": 10_000_000 if bot == "brag-solved" else 1_000_000}
    with scratch_run(bot, arena.exploit, game="brag", seed=SEED, workers=None, set=changes) as run:
        found = run.exploitability or {}
        if found["exact"]:
            return f"{found['value']:.3g}"
        return f"{found['value']:.1f} ± {found['high'] - found['value']:.1f}"


if __name__ == "__main__":
    sizes = [int(each) for each in sys.argv[1:]] or [2, 3, 4, 5]
    for size in sizes:
        thresholds(size)
    for name in (*RIVALS, "brag-solved"):
        print(f"| `{name}` | {' | '.join(gain_by_deviating(name, size) for size in sizes)} |", flush=True)
    for name in RIVALS:
        print(f"| `{name}` among solved | {' | '.join(alone(name, 'brag-solved', size) for size in sizes)} |")
        print(f"| solved among `{name}` | {' | '.join(alone('brag-solved', name, size) for size in sizes)} |")
