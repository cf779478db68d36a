"""Rebuilds a run's plan and its stages from its folder."""

import shlex
from dataclasses import dataclass
from functools import cached_property

from arena.config.document import Document
from arena.dealer.jobs import Setup
from arena.errors import ArenaError, suggestion
from arena.evolution.config import EvolutionConfig
from arena.evolution.evolve import final_as_played, has_reached_final
from arena.evolution.extending import config_of_leg
from arena.hosts.concurrent.answers import AnswerStore
from arena.parallel.task_pool import Where
from arena.parallel.workers import Workers
from arena.ranking.competition import Competition
from arena.ranking.config import TournamentConfig
from arena.ranking.stage import Stage
from arena.ranking.tournament import KIND
from arena.runs.plan import Plan, make_plan
from arena.runs.storage.database import Database, Row, open_database
from arena.runs.storage.run import Run
from arena.runs.storage.run_folder import NEXT_HAND, RunFolder
from arena.runs.storage.run_inputs import changed_inputs, stored_config
from arena.solving.replies.run import match_as_played

KINDS = ("tournament", "evolution", "exploit")
_CHANGES_SHOWN = 10


@dataclass(frozen=True)
class AsPlayed:
    """An evolution's stages are those of its final scoring, and an exploit's those of its match."""

    run: Run
    facts: Row
    plan: Plan[TournamentConfig]
    names: list[str]
    """Of the stages' players."""
    stages: list[Stage]

    @property
    def is_finished(self) -> bool:
        return bool(self.facts["finished"] and not self.facts.get("unpublished"))

    @property
    def evening_hands(self) -> range:
        return range(1, self.facts.get(NEXT_HAND) or 1)

    @property
    def hands(self) -> range:
        """The numbers of those that are saved."""
        return range(1, self.stages[-1].next_hand) if self.stages else self.evening_hands

    def workers(self, where: Where, setup: Setup | None = None) -> Workers:
        """Slow bots answer from what the run stored."""
        workers = Workers(setup or self.plan.setup, where)
        workers.dealer.stored_answers = AnswerStore(self.run.folder, may_ask=False)
        return workers

    def require_finished(self) -> None:
        if not self.is_finished:
            raise ArenaError(f"{self.run.folder} hasn't finished. Go on with: arena resume {self._quoted}")

    def require_numbers(self) -> None:
        if not self.facts.get(NEXT_HAND):
            raise ArenaError(
                f"{self.run.folder} was played by an Arena that numbered only recorded hands. "
                f"For a copy in which every hand has a number: arena rerun {self._quoted}"
            )

    @property
    def entrants(self) -> list[str]:
        return [self.names[player] for stage in self.stages[:1] for player in stage.entrants]

    @cached_property
    def everyone(self) -> list[str]:
        """With every genome of an evolution."""
        bred = [row["name"] for row in self.run.rows("genomes")]
        return list(dict.fromkeys([*self.names, *self.plan.names, *bred]))

    def require_bot(self, name: str, known: list[str]) -> None:
        if name in (self.facts.get("disqualified") or {}):
            raise ArenaError(f"{name} was disqualified, so none of its hands count.")
        if name not in known:
            hint = suggestion(name, known) if len(known) <= 100 else "See its leaderboard."
            raise ArenaError(f"This run has no bot named {name!r}. {hint}")

    @property
    def _quoted(self) -> str:
        return shlex.quote(str(self.run.folder))


def as_played(run: Run) -> AsPlayed:
    if run.kind not in KINDS:
        raise ArenaError(
            f"A {run.kind} has no hands to show. Play its champion in a tournament, and look at that run."
        )
    if changes := changed_inputs(run.folder):
        heading = f"{run.folder} can't be dealt again, because it has changed since it was played:"
        raise ArenaError("\n  ".join([heading, *changes[:_CHANGES_SHOWN]]))
    with open_database(run.folder) as database:
        facts, document = database.facts(), config_of(run)
        if run.kind == "evolution" and not has_reached_final(facts):
            return AsPlayed(run, facts, make_plan(document, EvolutionConfig), [], [])
        competition, names = _competition(run, facts, document, database)
        stages: list[Stage] = []
        while len(stages) < len(competition.sizes) and all(stage.ended_by for stage in stages):
            stages.append(competition.next_stage(stages, facts.get(NEXT_HAND, 0)))
            stages[-1].restore(database)
    return AsPlayed(run, facts, competition.plan, [names[place] for place in competition.places], stages)


def config_of(run: Run) -> Document:
    """A fault no longer stops play, so that its hand can be seen to the end."""
    return stored_config(run.folder).update({"on_fault": "count"})


def _competition(
    run: Run, facts: Row, document: Document, database: Database
) -> tuple[Competition, list[str]]:
    if run.kind == "evolution":
        last_leg = config_of_leg(document, facts.get("added") or [], facts.get("reopened") or [])
        return final_as_played(last_leg, database)
    if run.kind == "exploit":
        if not facts.get("exploitability"):
            raise ArenaError(f"{run.folder} hasn't found its reply yet, so it has no hands.")
        document = match_as_played(document, RunFolder(run.folder), facts["exploitability"]["method"])
    plan = make_plan(document, TournamentConfig)
    competition, out = Competition(plan, plan.players, KIND, recorded=True), facts.get("disqualified") or {}
    competition.leave_out([player for player, name in enumerate(plan.names) if name in out])
    return competition, plan.names
