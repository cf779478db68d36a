"""Policy iteration: try every play, keep the best in each cell, and play on by the table so far."""

import ctypes
from functools import cache
from typing import Any

import numba
import numpy as np

from arena.cards.streams import Seed, derive_key
from arena.compiling.kernel import Array, c_function, find_field
from arena.compiling.pointers import address_of
from arena.games.blackjack.game import GAME
from arena.games.blackjack.layout import BOX, TALLY
from arena.games.blackjack.settings import BlackjackBetting, BlackjackSettings
from arena.learning.blackjack.learned import Learned, best_plays
from arena.learning.blackjack.trials import BATCH, CELL, CELLS, play_batch
from arena.learning.learners import trained_arrays
from arena.parallel.task_pool import Where
from arena.runs.storage.run_folder import RunFolder
from arena.runs.training import Threads, Trainer

_STEPS = 40
_WARM_UP_STEPS = 10
"""These trials follow a poor table, so they are forgotten after each step."""
_JOBS_A_STEP = 8
_MOST_ROUNDS_A_JOB = 500_000
_Batch = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64)


def learn_table(
    settings: BlackjackSettings, rounds: int, seed: Seed, where: Where, folder: RunFolder, name: str = "table"
) -> Learned:
    arrays = trained_arrays(_TableTrainer(settings, rounds, seed), rounds, where, folder, name)
    return Learned(settings.rules, rounds, arrays["cells"], arrays["tally"][0])


class _TableTrainer(Trainer):
    """Starts from always standing. The work is cut up by `rounds` alone, so workers change nothing."""

    def __init__(self, settings: BlackjackSettings, rounds: int, seed: Seed) -> None:
        self._blank = GAME.new_table(settings.model_copy(update={"betting": BlackjackBetting(min_bet=1)}), 1)
        self._blank["deck"]["key"] = derive_key(seed, "learning")
        jobs_a_step = max(_JOBS_A_STEP, -(-rounds // (_STEPS * _MOST_ROUNDS_A_JOB)))
        self._sizes = np.diff(np.linspace(0, rounds, _STEPS * jobs_a_step + 1).astype(np.int64))
        self._jobs = np.arange(len(self._sizes)).reshape(_STEPS, -1)
        self.arrays = {
            "policy": np.zeros(CELLS, np.int64),
            "cells": np.zeros(CELLS, CELL),
            "tally": np.zeros(1, TALLY),
        }
        _compiled_batch()

    def step(self, number: int, pool: Threads) -> int:
        policy, cells, tally = self.arrays["policy"], self.arrays["cells"], self.arrays["tally"]
        if number - 1 <= _WARM_UP_STEPS:
            cells.fill(0)
            tally.fill(0)
        jobs = self._jobs[number - 1]
        # ctypes lets go of the interpreter's lock during a call.
        played = pool.map(lambda job: _play_job(self._blank, policy, job, self._sizes[job]), jobs)
        for more_cells, more_tally in played:
            cells.view(np.int64)[:] += more_cells.view(np.int64)
            tally.view(np.float64)[:] += more_tally.view(np.float64)
        policy[...] = np.where(cells["results"]["trials"][..., 0] > 0, best_plays(cells), policy)
        return int(self._sizes[jobs].sum())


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
    return c_function(play_batch, numba.int64(numba.from_dtype(BATCH), numba.int64))
