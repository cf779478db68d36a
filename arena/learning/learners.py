"""What a game provides for `arena learn`."""

import logging
import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from importlib import import_module
from typing import Any, NamedTuple

from arena.cards.streams import fresh_seed
from arena.compiling.kernel import Array
from arena.config.document import Document
from arena.errors import ArenaError
from arena.parallel.task_pool import Where
from arena.report.tables import TextTable
from arena.runs.storage.database import Row
from arena.runs.storage.run import StoredRun
from arena.runs.storage.run_folder import RunFolder
from arena.runs.storage.states import RunState
from arena.runs.training import Budget, Trainer, threads, train

_CLEAR_ERRORS = 3.0
"""Two plays are too close to call while one's gain is within this many standard errors of nothing."""
_LEAST_TRIALS = 30

log = logging.getLogger(__name__)


class Outcome(NamedTuple):
    """What a learning run stores."""

    hands: int
    conclusion: str
    found: Row
    """The learner is given it back, to show."""
    cells: list[Row]
    """The figures behind each cell of the table."""


class Learner(ABC):
    """`LEARNER`, in the module `learning/GAME/run.py`, is the one instance."""

    @abstractmethod
    def read_config(self, document: Document) -> Any:
        """The game's settings, with `game`, `seed` and `learning`, all filled in."""

    @abstractmethod
    def learn(self, config: Any, folder: RunFolder, where: Where) -> Outcome:
        """Goes on from the folder's checkpoints, and writes the table's files there."""

    @abstractmethod
    def facts(self, run: StoredRun, found: Row) -> Row:
        """For the JSON."""

    @abstractmethod
    def table(self, found: Row) -> TextTable:
        """For the terminal and the report."""

    @abstractmethod
    def lines(self, run: StoredRun, found: Row) -> Iterator[str]:
        """What follows the table."""


def learner_for(game: object) -> Learner:
    try:
        return import_module(f"arena.learning.{str(game).replace('-', '_')}.run").LEARNER
    except ModuleNotFoundError as error:
        raise ArenaError(f"No table can be learned for the game {game!r}.") from error


def seeded_config(document: Document, model: type[Any]) -> Any:
    config = document.validate(model)
    for warning in document.warnings:
        log.warning(warning)
    if config.seed is None:
        config.seed = fresh_seed()
    return config


def mean_and_error(trials: int, total: int, squares: int) -> tuple[float, float]:
    mean = total / max(trials, 1)
    if trials < 2:
        return mean, math.inf
    return mean, math.sqrt(max(squares / trials - mean**2, 0) / (trials - 1))


def is_near_tie(trials: int, total: int, squares: int) -> bool:
    """From the sums of one play's gain over another."""
    gain, error = mean_and_error(trials, total, squares)
    return trials < _LEAST_TRIALS or abs(gain) <= _CLEAR_ERRORS * error


def trained_arrays(
    trainer: Trainer, hands: int, where: Where, folder: RunFolder, name: str
) -> dict[str, Array]:
    """The arrays of a table that is finished are kept, since the run may be stopped during the next."""
    with folder.database() as database:
        arrays = database.get_arrays(name)
    if not arrays:
        with threads(where) as pool:
            trained = train(trainer, Budget(hands), pool, folder, name, f"Learning {name}")
        arrays = trainer.arrays
        with folder.database() as database:
            database.put_arrays(name, arrays)
            RunState(database).play_seconds += trained.seconds
    return arrays
