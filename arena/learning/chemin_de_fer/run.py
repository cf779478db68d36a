"""Learns the banker's table, saves it as a bot, and says what was found."""

from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from arena.games.chemin_de_fer.chart import HEADINGS, chart_rows
from arena.learning.chemin_de_fer.learner import LearnConfig, learn_banker, read_config
from arena.learning.learners import Learner, Outcome
from arena.parallel.task_pool import Where
from arena.report.summary import short_path
from arena.report.tables import TextTable
from arena.runs.storage.database import Row
from arena.runs.storage.files import as_csv, write_whole
from arena.runs.storage.run import StoredRun
from arena.runs.storage.run_folder import RunFolder

BOT_FILE = "banker.yaml"


class CheminLearner(Learner):
    """What it finds is its JSON, but for the path of the bot."""

    read_config = staticmethod(read_config)

    def learn(self, config: LearnConfig, folder: RunFolder, where: Where) -> Outcome:
        learned = learn_banker(config, where, folder)
        cells = list(learned.cells.values())
        folder.write_yaml(BOT_FILE, learned.genome())
        write_whole(folder.path / "cells.csv", as_csv(cells))
        edge, best_edge = learned.exact_edges()
        habit = float(Fraction(config.learning.draws_on_five))
        found = {"draws_on_five": habit, "banker_edge": edge, "best_banker_edge": best_edge, "cells": cells}
        conclusion = (
            f"From a full shoe, the banker's exact edge is {edge:.4f}% with this table, "
            f"and {best_edge:.4f}% with the best one."
        )
        return Outcome(config.learning.hands, conclusion, found, cells)

    def facts(self, run: StoredRun, found: Row) -> Row:
        return {"bot": str(run.folder / BOT_FILE)} | found

    def table(self, found: Row) -> TextTable:
        marks = {(cell["total"], cell["face_up_value"]): _mark(cell) for cell in found["cells"]}
        title = "The banker, by the player's third card: Draw or Stand (? is a near tie)"
        return TextTable(title, HEADINGS, chart_rows(lambda cell: marks[cell]))

    def lines(self, run: StoredRun, found: Row) -> Iterator[str]:
        habit = found["draws_on_five"]
        yield f"Learned from {run.hands:,} coups, the player drawing on {habit:.1%} of his 5s."
        yield str(run.conclusion)
        yield f"It plays as the bot {Path(short_path(run), BOT_FILE)}"


def _mark(cell: Row) -> str:
    play = "D" if cell["draws"] else "S"
    return f"{play}?" if cell["near_tie"] else play


LEARNER = CheminLearner()
