"""A solution: each of a config's tables is solved, they are saved as one bot, and that is measured."""

import json
import shutil
from collections.abc import Iterator

from arena.config.document import Document
from arena.kinds.exploit import Exploit
from arena.kinds.kind import RunKind
from arena.kinds.reporting import write_report
from arena.parallel.task_pool import Where
from arena.report.exploitability import exploitability, on_solution
from arena.report.findings import Section
from arena.report.summary import saved_in
from arena.runs.clock import keep_stops, parts_to_repeat
from arena.runs.plan import Plan, make_plan
from arena.runs.session import running_in
from arena.runs.storage.database import FILE_NAME as DATABASE
from arena.runs.storage.database import Row
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun
from arena.runs.storage.run_folder import CHAMPION, STOPS, Out, Repeat, RunFolder
from arena.runs.storage.run_inputs import stored_config
from arena.runs.storage.states import ExploitState, SolutionState
from arena.solving.config import SolvingConfig
from arena.solving.equilibria.grouped import joined_groups
from arena.solving.equilibria.solution import Solution, joined
from arena.solving.equilibria.tables import checked_tables, solve_table
from arena.solving.replies.making import LEARNING_HANDS
from arena.solving.small.enumerated import Enumerated
from arena.solving.strategy_files import GROUPED, KEYED, TREE, save_strategy

BOT_FOLDER, MEASURING_FOLDER = "solved", "exploit"


class Solve(RunKind):
    """Where no exact figure is to be had, it is measured by an exploit in a folder inside its own."""

    name, command = "solution", "solve"
    config: type[SolvingConfig] = SolvingConfig
    state: type[SolutionState] = SolutionState
    tables = Exploit.tables

    def play(self, document: Document, out: Out, where: Where) -> StoredRun:
        plan = make_plan(document, self.config)
        tables = checked_tables(plan)
        with running_in(plan, self.name, out) as folder:
            parts = [solve_table(plan, tables, number, folder, where) for number in range(len(tables))]
            facts = [json.loads(str(part.pop("facts"))) for part in parts]
            if isinstance(tables[0].small, Enumerated):
                kind, arrays = KEYED, parts[0]
            elif tables[0].is_grouped:
                kind, arrays = GROUPED, joined_groups(parts)
            else:
                kind, arrays = TREE, joined([Solution(**part) for part in parts])._asdict()
            about = "A strategy from `arena solve`."
            save_strategy(
                folder.path / BOT_FOLDER, kind, arrays, [each.ruleset for each in tables], "Solved", about
            )
            champion = {"bot": BOT_FOLDER, "game": plan.game.name, "name": "solved"}
            folder.write_yaml(CHAMPION, champion | {"bred_for": plan.conditions.as_config()})
            self._publish(folder, champion, facts, _measured(plan, folder, where, facts[0]))
        folder.drop_checkpoints()
        return StoredRun(folder.path)

    def _publish(self, folder: RunFolder, champion: Row, facts: list[Row], measured: Row | None) -> None:
        with folder.database() as database:
            for name in ("convergence", "strategy", "starting_hands"):
                rows = [row for each in facts for row in each.pop(name)]
                columns = dict.fromkeys(key for row in rows for key in row)
                database.replace(name, [columns | row for row in rows])
            state = self.state(database)
            state.solved, state.exploitability = facts, measured
            state.champion = champion | {"genes": {}, "settings": {}}
            state.play_seconds, state.finished = sum(each["seconds"] for each in facts), True

    def setting(self, run: StoredRun) -> str:
        return f"For {run.played}."

    def extent(self, run: StoredRun) -> str:
        return ""

    def findings(self, run: StoredRun, brief: bool) -> Iterator[Section]:
        yield Section(parts=[self.setting(run)])
        yield exploitability(run)
        yield from on_solution(run)
        yield Section(parts=[saved_in(run, "solution")])


def _measured(plan: Plan[SolvingConfig], folder: RunFolder, where: Where, first_table: Row) -> Row | None:
    if first_table["exploitability"] is not None:
        return {"value": first_table["exploitability"], "method": "exact", "exact": True}
    home = folder.path / MEASURING_FOLDER
    if not (home / DATABASE).exists():
        shutil.rmtree(home, ignore_errors=True)
        out = Repeat(home, parts_to_repeat(folder)[MEASURING_FOLDER])
        Exploit().play(_measuring_config(plan, folder, first_table["work"]), out, where)
    elif not StoredRun(home).finished:
        Exploit().play(stored_config(home), RunFolder(home), where)
    with open_database(home) as inner, folder.database() as database:
        keep_stops(database, MEASURING_FOLDER, inner.rows(STOPS))
        SolutionState(database).learned = ExploitState(inner).learned
        database.replace("streets", inner.rows("streets"))
    run = StoredRun(home)
    write_report(run)
    return run.exploitability


def _measuring_config(plan: Plan[SolvingConfig], folder: RunFolder, deals: int) -> Document:
    """By default the reply learns for about as long as the solving took."""
    config = plan.config
    exploit: Row = {"hands": min(deals, LEARNING_HANDS)}
    if config.solving.seconds:
        exploit["seconds"] = min(config.solving.seconds / 2, config.exploit.seconds)
    data = plan.conditions.as_config() | {
        "game": plan.setup.game,
        "seed": plan.setup.seed,
        "tables": {"seats": plan.setup.seats, "hands": config.tables.hands},
        "pool": [str(folder.path / CHAMPION)],
        "exploit": exploit | config.exploit.model_dump(exclude_defaults=True),
        "tournament": config.tournament.model_dump(),
    }
    return Document(data)


KIND = Solve()
