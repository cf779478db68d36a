"""A learning run: a game's decision table is learned by play, and saved as a bot."""

from collections.abc import Iterator

from arena.config.document import Document
from arena.errors import ArenaError
from arena.games.registry import find_game
from arena.kinds.kind import RunKind
from arena.learning.learners import learner_for
from arena.parallel.task_pool import Where
from arena.report.findings import Section
from arena.runs.session import holding
from arena.runs.storage.database import Row
from arena.runs.storage.inputs import CONFIG
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun
from arena.runs.storage.run_folder import Out, RunFolder, as_repeat, claim_folder, starting_run
from arena.runs.storage.states import RunState


class LearningState(RunState):
    """Its checkpoints are arrays."""

    found: Row = {}  # noqa: RUF012  (each reading gets a copy)
    """What its game's learner found."""


class Learning(RunKind):
    """What differs from game to game is in `arena/learning/`."""

    name, command = "learning", "learn {game}"
    state: type[LearningState] = LearningState
    tables = ("cells",)

    def play(self, document: Document, out: Out, where: Where) -> StoredRun:
        return self.learn(str(document.data.get("game")), document, out, where)

    def learn(self, game: str, document: Document, out: Out, where: Where) -> StoredRun:
        learner = learner_for(game)
        config = learner.read_config(document)
        if isinstance(out, RunFolder):
            folder = out
        else:
            repeat = as_repeat(out)
            label = document.file.stem if document.file else f"{game}-table"
            folder = RunFolder(
                claim_folder(repeat.out, "rerun-learning" if repeat.original else label).resolve()
            )
            folder.write_yaml(CONFIG, config.model_dump(exclude={"betting", "results"}))
            with starting_run(folder, self.name, game, config.seed, repeat) as started:
                started.played = f"{game}: {find_game(game).rules_in_words(config)}"
        with holding(folder):
            outcome = learner.learn(config, folder, where)
            with folder.database() as database:
                database.replace("cells", outcome.cells)
                state = self.state(database)
                state.hands, state.conclusion, state.found = outcome.hands, outcome.conclusion, outcome.found
                state.finished = True
        folder.drop_checkpoints()
        return StoredRun(folder.path)

    def scored(self, run: StoredRun, document: Document) -> None:
        raise ArenaError(
            "This run has no hands to show. Play its table in a tournament, and look at that run."
        )

    def found(self, run: StoredRun) -> Row:
        with open_database(run.folder) as database:
            return self.state(database).found

    @property
    def title(self) -> str:
        return "learned table"

    def findings(self, run: StoredRun, brief: bool) -> Iterator[Section]:
        learner, found = learner_for(run.game), self.found(run)
        facts, verdict = learner.facts(run, found), str(run.conclusion)
        table = learner.table(found)
        yield Section("What was learned", table.title, parts=[table], facts=facts, verdict=verdict)
        yield Section(parts=list(learner.lines(run, found)))


KIND = Learning()
