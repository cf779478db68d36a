"""Under house rules: the error and the cost of a sampled quality, and Omaha's speed beside PokerKit's.

python -m benchmarks.variants
"""

import random
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from pokerkit import Automation, PotLimitOmahaHoldem

import arena
from arena.compiling.kernel import Array, kernel
from arena.config.document import open_config
from arena.games.holdem.layout import STREETS
from arena.games.holdem.variant.asking import question_at
from arena.games.holdem.variant.sampling import list_unseen, share_won
from arena.games.variants.hook_calls import BOARD_GOES_ON, hook_address
from benchmarks.ratios import spread

PRESETS = ("omaha", "short-deck", "pineapple", "examples/red_river.py")
HANDS, REFERENCE_BOARDS = 200, 50_000
OUR_HANDS, THEIR_HANDS, REPEATS = 2_000_000, 1000, 3


@kernel
def _closer_quality(room: Array) -> float:
    """The same sampler with far more boards. The tests hold it to a naive twin."""
    asked = question_at(room.ctypes.data)
    asked.board_hook = hook_address(asked.twist, BOARD_GOES_ON)
    list_unseen(asked, asked.holding | asked.board | asked.dead, 1)
    return 100 * share_won(asked, REFERENCE_BOARDS)


def quality_errors(preset: str) -> None:
    config = {"game": preset} if preset.endswith(".py") else open_config(preset).data
    errors, seconds = defaultdict(list), defaultdict(list)
    for seed in range(HANDS):
        state = arena.deal(config["game"], seed, rules=config.get("rules"))
        while not state.over:
            view: Any = state.view()
            if view.seat == 0 and view.decision == "bet":
                started, quality = time.perf_counter(), view.quality
                seconds[view.street].append(time.perf_counter() - started)
                errors[view.street].append(quality - _closer_quality(np.array([*view._judged, *[0] * 100])))
            state.play(arena.CALL)
    cells = (
        f"{np.sqrt(np.mean(np.square(errors[street]))):.1f} ({1e6 * np.median(seconds[street]):.0f} µs)"
        for street in range(len(STREETS))
    )
    print(f"| {preset} | {' | '.join(cells)} |")


def pokerkit_rate(seats: int) -> float:
    """Its bots choose as `random` does."""
    rng, started = random.Random(0), time.perf_counter()
    for _ in range(THEIR_HANDS):
        state = PotLimitOmahaHoldem.create_state(tuple(Automation), True, 0, (1, 2), 2, 200, seats)
        while state.status:
            choices: list[Any] = [state.check_or_call]
            choices += [state.fold] if state.checking_or_calling_amount else []
            choices += [state.complete_bet_or_raise_to] if state.can_complete_bet_or_raise_to() else []
            rng.choice(choices)()
    return THEIR_HANDS / (time.perf_counter() - started)


def arena_rate(seats: int, bot: str, hands: int) -> float:
    """A whole tournament on one core, with its statistics and its report."""
    changes = {"pool": [{"bot": bot, "count": seats}], "tables.seats": seats, "tournament.hands": hands}
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        run = arena.tournament("omaha", set=changes, workers=1, out=Path(folder, "run"), progress=False)
        return run.hands / (time.perf_counter() - started)


def main() -> None:
    print(f"Root mean square error of quality, and its time\n| preset | {' | '.join(STREETS)} |")
    for preset in PRESETS:
        quality_errors(preset)
    for seats in (2, 6):
        for bot, hands in (("random", OUR_HANDS), ("tight-aggressive", OUR_HANDS // 50)):
            arena_rate(seats, bot, 1000)
            ratios = [arena_rate(seats, bot, hands) / pokerkit_rate(seats) for _ in range(REPEATS)]
            print(f"Omaha at {seats} seats, {bot}: {spread(ratios)} times PokerKit's hands a second")


if __name__ == "__main__":
    main()
