"""Rebuilds a run's plan and its stages from its folder."""

import shlex
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from arena.config.document import Document
from arena.dealer.jobs import Setup
from arena.errors import ArenaError, suggestion
from arena.hosts.concurrent.answers import AnswerStore
from arena.kinds.kind import RunKind, kind_named, unfinished
from arena.parallel.task_pool import Where
from arena.parallel.workers import Workers
from arena.ranking.stage import Stage
from arena.runs.plan import Plan, make_plan
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun
from arena.runs.storage.run_inputs import require_same_inputs, stored_config
from arena.runs.storage.states import RunState


@dataclass(frozen=True)
class RebuiltRun:
    """An evolution's stages are those of its final scoring, and an exploit's those of its match."""

    run: StoredRun
    kind: RunKind
    plan: Plan[Any]
    names: list[str]
    """Of the stages' players."""
    stages: list[Stage]
    is_finished: bool
    first_scored_hand: int
    """The number that follows the evenings' hands. With 0, only recorded hands have numbers."""
    disqualified: dict[str, str]

    @property
    def has_evenings(self) -> bool:
        return self.plan.config.breeds

    @property
    def evening_hands(self) -> range:
        return range(1, self.first_scored_hand or 1)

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
            raise unfinished(self.run.folder)

    def require_numbers(self) -> None:
        if not self.first_scored_hand:
            command = f"arena rerun {shlex.quote(str(self.run.folder))}"
            raise ArenaError(
                f"{self.run.folder} was played by an Arena that numbered only recorded hands. "
                f"For a copy in which every hand has a number: {command}"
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
        if name in self.disqualified:
            raise ArenaError(f"{name} was disqualified, so none of its hands count.")
        if name not in known:
            hint = suggestion(name, known) if len(known) <= 100 else "See its leaderboard."
            raise ArenaError(f"This run has no bot named {name!r}. {hint}")


def rebuild_run(run: StoredRun) -> RebuiltRun:
    require_same_inputs(run.folder, "dealt again")
    kind, document = kind_named(run.kind), config_of(run)
    scored = kind.scored(run, document)
    with open_database(run.folder) as database:
        state = RunState(database)
        progress = state.is_closed, state.next_hand, state.disqualified
        if scored is None:
            return RebuiltRun(run, kind, make_plan(document, kind.config), [], [], *progress)
        competition, names = scored
        stages: list[Stage] = []
        while len(stages) < len(competition.sizes) and all(stage.ended_by for stage in stages):
            stages.append(competition.next_stage(stages, state.next_hand))
            stages[-1].restore(database)
    seated = [names[place] for place in competition.places]
    return RebuiltRun(run, kind, competition.plan, seated, stages, *progress)


def config_of(run: StoredRun) -> Document:
    """A fault no longer stops play, so that its hand can be seen to the end."""
    return stored_config(run.folder).update({"on_fault": "count"})
