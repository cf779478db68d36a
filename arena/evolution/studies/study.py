"""Plays a study's tasks: its evolutions, and then a tournament for each replicate."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from arena.errors import ArenaError
from arena.evolution.studies.publishing import failed_variants, failures_in_words
from arena.evolution.studies.tasks import (
    EvolutionTask,
    Outcome,
    TournamentTask,
    evolve_variant,
    play_champions,
)
from arena.parallel.task_pool import TaskRunner
from arena.progress import progress
from arena.runs.clock import keep_stops, parts_to_repeat
from arena.runs.storage.database import Database
from arena.runs.storage.run import StoredRun
from arena.runs.storage.run_folder import RunFolder
from arena.runs.storage.states import StudyState


@dataclass(frozen=True)
class Playing:
    """A study under way. Each task is saved as it ends, so a resumed one loses only those in hand."""

    folder: RunFolder
    runner: TaskRunner
    names: list[str]
    seeds: dict[int, str]
    """By replicate."""

    def evolve(self) -> None:
        to_repeat = parts_to_repeat(self.folder)
        tasks = [
            EvolutionTask(variant, each, seed, to_repeat[_part(variant, each)])
            for each, seed in self.seeds.items()
            for variant in range(len(self.names))
        ]
        self._complete("champions", "Evolving", evolve_variant, tasks)

    def play_finals(self, fewest: int) -> None:
        """Among the variants that haven't failed, if there are at least the `fewest` that can play."""
        while True:
            with self.folder.database() as database:
                failed = failed_variants(database)
                left = len(self.names) - len(failed)
                # One that is left over from a void final may be as broken as the rest.
                void = any(row["stage"] == "final" for row in database.rows("failures"))
                if left < (fewest if void else 1):
                    causes = failures_in_words(database, len(self.seeds))
                    kept = f"What was played is in {self.folder.path}."
                    raise ArenaError("\n".join(["Nothing is left to compare.", *causes, kept]))
            champions = [
                row for row in StoredRun(self.folder.path).rows("champions") if row["variant"] not in failed
            ]
            tasks = [
                TournamentTask(each, seed, [row for row in champions if row["replicate"] == each])
                for each, seed in self.seeds.items()
            ]
            if left < fewest or self._complete("history", "Playing the champions", play_champions, tasks):
                return

    def _complete(
        self, table: str, label: str, function: Callable[..., Outcome], tasks: Sequence[Any]
    ) -> bool:
        """False if a champion was disqualified. That voids every final, since all must have one pool."""
        with self.folder.database() as database:
            state = StudyState(database)
            done, seconds = state.tasks_done.get(table, 0), state.play_seconds
        started = time.perf_counter() - seconds
        with progress(label, len(tasks) - done) as advance:
            for number, (task, outcome) in enumerate(self.runner.map(function, tasks[done:]), done + 1):
                with self.folder.database() as database:
                    self._save(database, task, outcome)
                    state = StudyState(database)
                    state.tasks_done |= {table: number}
                    state.play_seconds = time.perf_counter() - started
                    if table == "history" and "failures" in outcome.tables:
                        database.replace("history", [])
                        state.tasks_done |= {table: 0}
                        return False
                advance(1)
        return True

    def _save(self, database: Database, task: Any, outcome: Outcome) -> None:
        for table, rows in outcome.tables.items():
            database.append(table, [{"name": self.names[row["variant"]], **row} for row in rows])
        state = StudyState(database)
        if outcome.stops:
            keep_stops(database, _part(task.variant, task.replicate), outcome.stops)
        if outcome.faults:
            faulty = Counter(state.faults_while_evolving)
            faulty[self.names[task.variant]] += outcome.faults
            state.faults_while_evolving = faulty
        for subject, remark in outcome.remarks.items():
            remarks = state.remarks
            remarks.setdefault(f"{task.variant} {subject}", f"In {self.names[task.variant]}: {remark}")
            state.remarks = remarks


def _part(variant: int, replicate: int) -> str:
    return f"{variant}.{replicate}"
