"""The loop that trains a table of numbers in steps, on threads, with a time limit and checkpoints.

A step's result depends only on the tables and on its number. So the number of threads changes nothing,
and a run that resumes from a checkpoint ends as it would have.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from arena.compiling.kernel import Array
from arena.parallel.processes import core_count
from arena.parallel.task_pool import Where
from arena.progress import progress
from arena.runs.storage.run_folder import RunFolder
from arena.whole_files import replacing

CHECKPOINTS = "checkpoints"
_FIRST_SAVE_SECONDS = 3.0
_WORK_A_SAVE = 40
"""A checkpoint may be hundreds of megabytes, so this many times as long is spent between two of them."""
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

    @abstractmethod
    def measure(self, steps: int, work: int) -> float:
        """A figure for the convergence chart, in chips a hand."""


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
    file, fact = folder.path / CHECKPOINTS / f"{name}.npz", f"{name} steps"
    steps, work, seconds, curve = _restore(trainer, file)
    repeated, started = folder.original_facts.get(fact), time.monotonic() - seconds
    save_due, ended = time.monotonic() + _FIRST_SAVE_SECONDS, False
    with progress(label, budget.work - work, budget.seconds and max(budget.seconds - seconds, 1)) as advance:
        while not ended:
            steps += 1
            advance(done := trainer.step(steps, pool))
            work, seconds = work + done, time.monotonic() - started
            out_of_time = steps == repeated if repeated else seconds >= (budget.seconds or np.inf)
            ended = out_of_time or work >= budget.work
            if ended or _is_measured(steps):
                curve = np.vstack([curve, [work, trainer.measure(steps, work)]])
                ended |= budget.goal is not None and curve[-1, 1] <= budget.goal
            if not ended and (now := time.monotonic()) >= save_due:
                save_arrays(file, trainer.arrays | Trained(steps, work, seconds, curve)._asdict())
                save_due = time.monotonic() + max(
                    _WORK_A_SAVE * (time.monotonic() - now), _FIRST_SAVE_SECONDS
                )
    with folder.database() as database:
        database.put(**{fact: steps})
    return Trained(steps, work, seconds, curve)


def _is_measured(step: int) -> bool:
    return step % (1 << (step // (2 * _MEASUREMENTS_A_DOUBLING)).bit_length()) == 0


def _restore(trainer: Trainer, file: Path) -> Trained:
    if not file.exists():
        return Trained(0, 0, 0.0, np.zeros((0, 2)))
    with np.load(file) as saved:
        for name, array in trainer.arrays.items():
            array[...] = saved[name]
        return Trained(int(saved["steps"]), int(saved["work"]), float(saved["seconds"]), saved["curve"])


def save_arrays(file: Path, arrays: dict[str, Any]) -> None:
    """The file appears whole or not at all."""
    file.parent.mkdir(exist_ok=True)
    with replacing(file) as partial, partial.open("wb") as stream:
        np.savez(stream, **arrays)
