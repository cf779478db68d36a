"""A solved bot's habits against itself, from which the adaptive bots measure their opponents' flaws.

python -m benchmarks.usual_habits BOT GAME SEATS BETTING
"""

import sys
from typing import Any

import yaml

import arena

HANDS = 30_000


def usual_habits(name: str, game: str, seats: int, betting: dict[str, Any]) -> list[list[list[float]]]:
    """By street, with the total last, and by facing."""
    bot, habits = arena.built_in(name, game)(), arena.built_in("adaptive")().habits
    for seed in range(HANDS):
        state = arena.deal(game, seats=seats, seed=seed, betting=betting)
        while not state.over:
            state.play(bot.act(state.view()))
        arena.observe_hand(habits, state.result(0))
    habits[0] = habits.sum(axis=0)
    rows = [[arena.habit(habits, 0, street, facing) for facing in range(3)] for street in (0, 1, 2, 3, -1)]
    return [
        [
            [
                round(each.fold_rate, 2),
                round(each.raise_rate, 2),
                round(each.call_strength),
                round(each.raise_strength),
            ]
            for each in row
        ]
        for row in rows
    ]


if __name__ == "__main__":
    name, game, seats, betting = sys.argv[1:]
    print(*usual_habits(name, game, int(seats), yaml.safe_load(betting)), sep=",\n")
