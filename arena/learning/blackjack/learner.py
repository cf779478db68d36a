"""Policy iteration: try every play, keep the best in each cell, and play on by the table so far."""

import ctypes
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any

import numba
import numpy as np

from arena.cards.streams import Seed, derive_key
from arena.compiling.cache import compile_lock
from arena.compiling.kernel import Array, c_function, find_field
from arena.compiling.pointers import address_of
from arena.games.blackjack.game import GAME
from arena.games.blackjack.layout import BOX, TALLY
from arena.games.blackjack.settings import BlackjackBetting, BlackjackSettings
from arena.learning.blackjack.learned import Learned, best_plays
from arena.learning.blackjack.trials import BATCH, CELL, CELLS, play_batch

_STEPS = 40
_WARM_UP_STEPS = 10
"""These trials follow a poor table, so they are forgotten after each step."""
_JOBS_A_STEP = 8
_MOST_ROUNDS_A_JOB = 500_000
_Batch = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64)


def learn_table(
    settings: BlackjackSettings,
    rounds: int,
    seed: Seed,
    workers: int = 1,
    on_rounds: Callable[[float], None] = lambda rounds: None,
) -> Learned:
    """Starts from always standing. The work is cut up by `rounds` alone, so workers change nothing."""
    blank = GAME.new_table(settings.model_copy(update={"betting": BlackjackBetting(min_bet=1)}), 1)
    blank["deck"]["key"] = derive_key(seed, "learning")
    jobs_a_step = max(_JOBS_A_STEP, -(-rounds // (_STEPS * _MOST_ROUNDS_A_JOB)))
    sizes = np.diff(np.linspace(0, rounds, _STEPS * jobs_a_step + 1).astype(np.int64))
    policy, cells, tally = np.zeros(CELLS, np.int64), np.zeros(CELLS, CELL), np.zeros(1, TALLY)
    _compiled_batch()
    threads = ThreadPoolExecutor(workers)  # ctypes lets go of the interpreter's lock during a call
    try:
        for step, jobs in enumerate(np.arange(len(sizes)).reshape(_STEPS, -1)):
            if step <= _WARM_UP_STEPS:
                cells, tally = np.zeros_like(cells), np.zeros_like(tally)
            played = threads.map(partial(_play_job, blank, policy), jobs, sizes[jobs])
            for job, (more_cells, more_tally) in zip(jobs, played, strict=True):
                cells.view(np.int64)[:] += more_cells.view(np.int64)
                tally.view(np.float64)[:] += more_tally.view(np.float64)
                on_rounds(int(sizes[job]))
            policy = np.where(cells["results"]["trials"][..., 0] > 0, best_plays(cells), policy)
    finally:
        threads.shutdown(cancel_futures=True)
    return Learned(settings.rules, rounds, cells, tally[0])


def _play_job(blank: Array, policy: Array, job: int, rounds: int) -> tuple[Array, Array]:
    table, trial, batch = blank.copy(), blank.copy(), np.zeros(1, BATCH)
    table["deck"]["deals"] = job
    batch["game"] = GAME.addresses
    # A copy of the table needs only the first seat's box.
    batch["game"]["hidden_size"] = find_field(GAME.table, "boxes")[1] + BOX.itemsize
    batch["table"], batch["trial"], batch["policy"] = address_of(table), address_of(trial), policy
    _Batch(_compiled_batch().address)(address_of(batch), int(rounds))
    return batch["cells"][0], table["tallies"][0, :1]


@cache
def _compiled_batch() -> Any:
    assert GAME.addresses.size  # compiled here, before any thread asks for them
    with compile_lock():
        return c_function(play_batch, numba.int64(numba.from_dtype(BATCH), numba.int64))
