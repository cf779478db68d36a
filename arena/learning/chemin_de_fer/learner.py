"""Bell's way to learn the banker's table: play each deal both ways, and keep the better in each cell."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any

import numpy as np
from pydantic import Field, PlainValidator

from arena.cards.streams import derive_key, stream_at, uniform
from arena.compiling.kernel import Array, Record, layout, threaded
from arena.config.chances import read_chance
from arena.config.document import Document
from arena.config.section import Count, KeyProblem, Section, one_of
from arena.games.chemin_de_fer.game import GAME
from arena.games.chemin_de_fer.layout import CASES, NATURAL
from arena.games.chemin_de_fer.settings import CheminSettings
from arena.games.chemin_de_fer.solving import CELLS, BankerTable, Cell, enumerate_coups
from arena.games.chemin_de_fer.trials import DRAWING, STANDING, players_gain, try_both, twin_tables
from arena.games.table import NOBODY
from arena.learning.learners import is_near_tie, mean_and_error, seeded_config, trained_arrays
from arena.parallel.task_pool import Where
from arena.runs.config import PlayConfig
from arena.runs.storage.database import Row
from arena.runs.storage.run_folder import RunFolder
from arena.runs.training import Threads, Trainer

_COUPS_A_JOB = 500_000
_JOBS_A_STEP = 8
_SUMS = layout(("coups", "i8"), ("standing", "i8"), ("drawing", "i8"), ("gain_squared", "i8"))


def _habit(value: Any) -> str | None:
    return None if value in (None, "optimal") else str(read_chance(value))


class Learning(Section):
    """The `learning` section."""

    hands: Count = 20_000_000
    """Coups from which the table is learned."""
    draws_on_five: Annotated[Any, PlainValidator(_habit)] = None
    """How often the player draws on 5, as `0.8`, `80%` or `9/11`. By default the optimal chance for the
    shoe."""


class LearnConfig(CheminSettings):
    game: Annotated[str, one_of("chemin-de-fer")] = "chemin-de-fer"
    seed: Any = PlayConfig.model_fields["seed"]
    learning: Learning = Field(default_factory=Learning)


@dataclass(frozen=True)
class Learned:
    """The sums from all the trials, and the banker's table that follows from them."""

    config: LearnConfig
    sums: Array
    """The banker's gains, for each cell of his table."""

    @cached_property
    def cells(self) -> dict[Cell, Row]:
        return {cell: _cell_row(cell, *self.sums[cell].tolist()) for cell in CELLS}

    @property
    def banker(self) -> BankerTable:
        return {cell: Fraction(row["draws"]) for cell, row in self.cells.items()}

    def exact_edges(self) -> tuple[float, float]:
        """In percent, against this player from a full shoe: the learned banker's, and the best one's."""
        payoffs, habit = enumerate_coups(self.config.rules), Fraction(self.config.learning.draws_on_five)
        learned, best = (payoffs.value(habit, each) for each in (self.banker, payoffs.best_reply(habit)))
        return float(-100 * learned), float(-100 * best)

    def genome(self) -> dict[str, Any]:
        rows = [[int(self.banker[total, shown]) for shown in range(CASES)] for total in range(NATURAL)]
        return {"bot": "table", "game": "chemin-de-fer", "settings": {"draws": rows}}


def _cell_row(cell: Cell, coups: int, standing: int, drawing: int, gain_squared: int) -> Row:
    gain, error = mean_and_error(coups, drawing - standing, gain_squared)
    return {
        "total": cell[0],
        "face_up_value": cell[1],
        "draws": gain > 0,
        "near_tie": is_near_tie(coups, drawing - standing, gain_squared),
        "trials": coups,
        "standing": standing / coups if coups else None,
        "drawing": drawing / coups if coups else None,
        "error": error if coups > 1 else None,
    }


def read_config(document: Document) -> LearnConfig:
    """With the seed and the player's habit filled in."""
    config: LearnConfig = seeded_config(document, LearnConfig)
    with document.blaming():
        config.check_shuffling()
        if document.data.get("betting"):
            raise KeyProblem("betting", "makes no difference to the table, which is learned for a stake of 1")
    if config.learning.draws_on_five is None:
        config.learning.draws_on_five = str(enumerate_coups(config.rules).solve().draws_on_five)
    return config


def learn_banker(config: LearnConfig, where: Where, folder: RunFolder) -> Learned:
    arrays = trained_arrays(_BankerTrainer(config), config.learning.hands, where, folder, "table")
    return Learned(config, arrays["sums"])


class _BankerTrainer(Trainer):
    """The work is cut up by the config alone, so the number of workers changes nothing."""

    def __init__(self, config: LearnConfig) -> None:
        self._config = config
        self.arrays = {"sums": _play_job(config, 0, 0)}  # compiles the kernel before any thread starts

    def step(self, number: int, pool: Threads) -> int:
        hands = self._config.learning.hands
        starts = range(0, hands, _COUPS_A_JOB)[(number - 1) * _JOBS_A_STEP : number * _JOBS_A_STEP]
        coups = {start: min(_COUPS_A_JOB, hands - start) for start in starts}
        for played in pool.map(lambda start: _play_job(self._config, start, coups[start]), starts):
            for name in _SUMS.names or ():
                self.arrays["sums"][name] += played[name]
        return sum(coups.values())


def _play_job(config: LearnConfig, number: int, coups: int) -> Array:
    tables, sums = twin_tables(config), np.zeros((NATURAL, CASES), _SUMS)
    tables["deck"]["key"], tables["deck"]["deals"] = derive_key(config.seed, "learning", "deals"), number
    habit = float(Fraction(config.learning.draws_on_five))
    key = derive_key(config.seed, "learning", "player")
    _play_coups(GAME.addresses[0], tables, key, number, habit, coups, sums)
    return sums


@threaded
def _play_coups(
    game: Record, tables: Array, key: Array, number: int, draws_on_five: float, coups: int, sums: Array
) -> None:
    stream = stream_at(key, number, 0)
    for coup in range(coups):
        total, shown = try_both(game, tables, uniform(stream, coup) < draws_on_five)
        if total != NOBODY:
            standing, drawing = -players_gain(tables[STANDING]), -players_gain(tables[DRAWING])
            cell = sums[total, shown]
            cell.coups += 1
            cell.standing += standing
            cell.drawing += drawing
            cell.gain_squared += (drawing - standing) ** 2
