"""A study: an evolution for each variant and replicate, then a tournament for each replicate."""

from collections.abc import Iterator
from contextlib import closing

from arena.cards.streams import derive
from arena.config.document import Document
from arena.dealer.dealer import Dealer
from arena.evolution.studies.config import StudyConfig
from arena.evolution.studies.planning import as_written, chosen_schemes, plan_study, plan_variants
from arena.evolution.studies.publishing import publish_study
from arena.evolution.studies.study import Playing
from arena.kinds.kind import RunKind, hands_and_time
from arena.parallel.processes import core_count
from arena.parallel.task_pool import TaskRunner, Where
from arena.report import studies, summary
from arena.report.faults import study_faults_section
from arena.report.findings import Section
from arena.runs.plan import distinct, make_plan
from arena.runs.session import running_in
from arena.runs.storage.database import storable
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun
from arena.runs.storage.run_folder import Out
from arena.runs.storage.states import StudyState


class Study(RunKind):
    """Its checkpoint is the number of its tasks that are done."""

    name = command = "study"
    config: type[StudyConfig] = StudyConfig
    state = StudyState
    tables = ("curves", "mean_curves", "effects", "variant_pairs", "failures", "panel")

    def play(self, document: Document, out: Out, where: Where) -> StoredRun:
        plan = make_plan(document, self.config)
        study = plan.config.study
        with document.blaming():
            variants = study.variants()
        names, plans = distinct([storable(each.name) for each in variants]), plan_variants(plan, variants)
        study_plan, code = plan_study(plan, plans)
        Dealer(plans[0].setup)  # compiles once, before the workers start
        with (
            closing(TaskRunner(where or core_count(), study_plan, code)) as runner,
            running_in(as_written(plan, plans), self.name, out) as folder,
        ):
            with folder.database() as database:
                self.state(database).choices = chosen_schemes(plans)
            replicates = range(1, study.replicates + 1)
            seeds = {number: f"{derive(plan.setup.seed, 'replicate', number):032x}" for number in replicates}
            playing = Playing(folder, runner, names, seeds)
            playing.evolve()
            playing.play_finals(fewest=1 if study_plan.final["pool"] or plan.game.against_house else 2)
            publish_study(folder, str(plans[0].conditions), names, study)
        return StoredRun(folder.path)

    def extent(self, run: StoredRun) -> str:
        compared = sum(row["hands"] for row in run.rows("leaderboard"))
        return (
            f"{hands_and_time(run)} while evolving. "
            f"The champions then played {compared:,} hands, counting a hand once for each champion in it."
        )

    def findings(self, run: StoredRun, brief: bool) -> Iterator[Section]:
        with open_database(run.folder) as database:
            choices = self.state(database).choices
        yield Section(parts=[each for each in (self.setting(run), choices) if each])
        yield studies.gains(run, brief)
        yield studies.on_panel(run)
        yield from studies.on_curves(run)
        yield studies.effects(run)
        yield studies.variant_pairs(run, brief)
        yield Section(parts=run.notes)
        yield study_faults_section(run)
        yield summary.closing(run)


KIND = Study()
