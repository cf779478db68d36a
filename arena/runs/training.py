"""The loop that trains a table of numbers in steps, on threads, with a time limit and checkpoints.

A step's result depends only on the tables and on its number. So the number of threads changes nothing,
and a run that resumes from a checkpoint ends as it would have.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from multiprocessing.pool import ThreadPool
from typing import Any, NamedTuple

import numpy as np

from arena.compiling.kernel import Array
from arena.parallel.processes import core_count
from arena.parallel.task_pool import Where
from arena.progress import progress
from arena.runs.clock import Clock
from arena.runs.storage.run_folder import RunFolder

_MEASUREMENTS_A_DOUBLING = 4


class Threads(NamedTuple):
    """Runs a function on each item, and waits for all of them."""

    size: int
    map: Callable[[Callable[[Any], Any], Iterable[Any]], list[Any]]


NO_THREADS = Threads(1, lambda function, items: list(map(function, items)))


@contextmanager
def threads(where: Where) -> Iterator[Threads]:
    """They are daemons, so that Ctrl-C ends a run even while a compiled bot is stuck in one."""
    count = where if isinstance(where, int) else core_count()
    with ThreadPool(count) as pool:
        yield Threads(count, lambda function, items: pool.map(function, items, 1))
        pool.close()
        pool.join()


class Trainer(ABC):
    """An algorithm whose whole state is a few arrays."""

    arrays: dict[str, Array]

    @abstractmethod
    def step(self, number: int, pool: Threads) -> int:
        """Steps count from 1. Returns how much work it did, in the unit of the budget."""

    def measure(self, steps: int, work: int) -> float:
        """A figure for the convergence chart, in chips a hand. By default there is none."""
        return np.nan


class Budget(NamedTuple):
    """Training ends at the first of these."""

    work: int
    seconds: float | None = None
    goal: float | None = None
    """For the measure."""


class Trained(NamedTuple):
    """How far training went."""

    steps: int
    work: int
    seconds: float
    curve: Array
    """Rows of the work done and the measure."""


def train(
    trainer: Trainer, budget: Budget, pool: Threads, folder: RunFolder, name: str, label: str
) -> Trained:
    """Goes on from the checkpoint of this name, if the folder has one."""
    steps, work, seconds, curve = _restore(trainer, folder, name)
    clock, ended = Clock(folder, name, budget.seconds), False
    clock.start(seconds)
    with progress(label, budget.work - work, clock.seconds_left) as advance:
        while not ended:
            steps += 1
            done = trainer.step(steps, pool)
            advance(done)
            work, seconds = work + done, clock.seconds
            ended = clock.is_up(steps) or work >= budget.work
            if ended or _is_measured(steps):
                curve = np.vstack([curve, [work, trainer.measure(steps, work)]])
                ended |= budget.goal is not None and curve[-1, 1] <= budget.goal
            if not ended and folder.save_is_due():
                folder.save_arrays(name, trainer.arrays | Trained(steps, work, seconds, curve)._asdict())
    with folder.database() as database:
        clock.stop(database, steps)
    return Trained(steps, work, seconds, curve)


def _is_measured(step: int) -> bool:
    return step % (1 << (step // (2 * _MEASUREMENTS_A_DOUBLING)).bit_length()) == 0


def _restore(trainer: Trainer, folder: RunFolder, name: str) -> Trained:
    saved: dict[str, Any] = Trained(0, 0, 0.0, np.zeros((0, 2)))._asdict()
    for key, array in folder.saved_arrays(name):
        if key not in trainer.arrays:
            saved[key] = array
        elif trainer.arrays[key].shape == array.shape:
            trainer.arrays[key][...] = array
        else:  # it has grown
            trainer.arrays[key] = array
    return Trained(int(saved["steps"]), int(saved["work"]), float(saved["seconds"]), saved["curve"])
