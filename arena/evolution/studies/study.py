"""Runs a study: an evolution for each variant and replicate, then a tournament for each replicate."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from arena.cards.streams import derive
from arena.config.document import Document
from arena.dealer.dealer import Dealer
from arena.errors import ArenaError
from arena.evolution.studies.config import StudyConfig
from arena.evolution.studies.planning import as_written, plan_study, plan_variants
from arena.evolution.studies.publishing import failed_variants, failures_in_words, publish_study
from arena.evolution.studies.tasks import (
    EvolutionTask,
    Outcome,
    TournamentTask,
    evolve_variant,
    play_champions,
)
from arena.parallel.processes import core_count
from arena.parallel.task_pool import TaskRunner, Where
from arena.progress import progress
from arena.runs.plan import distinct, make_plan
from arena.runs.session import running_in
from arena.runs.storage.database import Database, storable
from arena.runs.storage.run import Run
from arena.runs.storage.run_folder import Out, RunFolder

KIND = "study"
_PHASES: dict[str, tuple[str, Callable[..., Outcome]]] = {
    "champions": ("Evolving", evolve_variant),
    "history": ("Playing the champions", play_champions),
}
"""By the table that each fills: its label, and what does one of its tasks."""


def run_study(document: Document, out: Out, where: Where) -> Run:
    plan = make_plan(document, StudyConfig)
    study = plan.config.study
    with document.blaming():
        variants = study.variants()
    names, plans = distinct([storable(each.name) for each in variants]), plan_variants(plan, variants)
    study_plan, code = plan_study(plan, plans)
    Dealer(plans[0].setup)  # compiles once, before the workers start
    with (
        closing(TaskRunner(where or core_count(), study_plan, code)) as runner,
        running_in(as_written(plan, plans), KIND, out) as folder,
    ):
        replicates = range(1, study.replicates + 1)
        seeds = {number: f"{derive(plan.setup.seed, 'replicate', number):032x}" for number in replicates}
        playing = _Playing(folder, runner, names, seeds)
        playing.evolve()
        playing.play_finals(fewest=1 if study_plan.final["pool"] or plan.game.against_house else 2)
        publish_study(folder, str(plans[0].conditions), names, study)
    return Run(folder.path)


@dataclass(frozen=True)
class _Playing:
    """A study under way. Each task is saved as it ends, so a resumed one loses only those in hand."""

    folder: RunFolder
    runner: TaskRunner
    names: list[str]
    seeds: dict[int, str]
    """By replicate."""

    def evolve(self) -> None:
        original = self.folder.original_facts
        raced = original.get("raced", not original)
        with self.folder.database() as database:
            if not database.get("champions done"):
                database.put(raced=raced, **{"keeps curves": True})
            with_curves = database.get("keeps curves", False)
        lengths = original.get("lengths") or {}
        champions = [] if raced else original["champions"]
        chosen = {(row["variant"], row["replicate"]): {"genes": row["genes"]} for row in champions}
        tasks = [
            EvolutionTask(
                variant,
                each,
                seed,
                lengths.get(f"{variant}.{each}"),
                with_curves,
                chosen.get((variant, each)),
            )
            for each, seed in self.seeds.items()
            for variant in range(len(self.names))
        ]
        self._complete("champions", tasks)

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
                row for row in Run(self.folder.path).rows("champions") if row["variant"] not in failed
            ]
            tasks = [
                TournamentTask(each, seed, [row for row in champions if row["replicate"] == each])
                for each, seed in self.seeds.items()
            ]
            if left < fewest or self._complete("history", tasks):
                return

    def _complete(self, table: str, tasks: Sequence[Any]) -> bool:
        """False if a champion was disqualified. That voids every final, since all must have one pool."""
        label, function = _PHASES[table]
        with self.folder.database() as database:
            done, seconds = database.get(f"{table} done", 0), database.get("play_seconds", 0)
        started = time.perf_counter() - seconds
        with progress(label, len(tasks) - done) as advance:
            for number, (task, outcome) in enumerate(self.runner.map(function, tasks[done:]), done + 1):
                with self.folder.database() as database:
                    self._save(database, task, outcome)
                    database.put(**{f"{table} done": number}, play_seconds=time.perf_counter() - started)
                    if table == "history" and "failures" in outcome.tables:
                        database.replace("history", [])
                        database.forget("history done")
                        return False
                advance(1)
        return True

    def _save(self, database: Database, task: Any, outcome: Outcome) -> None:
        for table, rows in outcome.tables.items():
            database.append(table, [{"name": self.names[row["variant"]], **row} for row in rows])
        if outcome.faults:
            faulty = Counter(database.get("faults while evolving"))
            faulty[self.names[task.variant]] += outcome.faults
            database.put(**{"faults while evolving": faulty})
        for subject, remark in outcome.remarks.items():
            remarks = database.get("remarks", {})
            remarks.setdefault(f"{task.variant} {subject}", f"In {self.names[task.variant]}: {remark}")
            database.put(remarks=remarks)
