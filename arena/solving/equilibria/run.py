"""Runs `arena solve`: solves each of a config's tables, saves them as one bot, and measures that."""

import json
import logging
import shutil
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from arena.cards.streams import derive
from arena.compiling.kernel import Array
from arena.config.document import Document, read_document
from arena.config.section import KeyProblem
from arena.errors import ArenaError
from arena.games.buckets import EVEN, FINEST
from arena.games.ruleset import Ruleset, find_ruleset
from arena.parallel.task_pool import Where
from arena.report.page import write_report
from arena.runs.plan import Plan, make_plan
from arena.runs.session import running_in
from arena.runs.storage.database import FILE_NAME as DATABASE
from arena.runs.storage.database import Row, open_database
from arena.runs.storage.run import Run
from arena.runs.storage.run_folder import CHAMPION, CONFIG, Out, Repeat, RunFolder
from arena.solving.betting_tree import (
    MAX_NODES,
    BettingTree,
    Sizes,
    TreeTooLarge,
    build_tree,
    has_betting_tree,
)
from arena.solving.config import LEARN, LOCAL, SEES, Solving, SolvingConfig
from arena.solving.equilibria.describing import keyed_rows, tree_rows
from arena.solving.equilibria.sampled import SampledCfr, lay_out
from arena.solving.equilibria.solution import Solution, joined, solution_from
from arena.solving.replies.local import has_open_sizes
from arena.solving.replies.run import LEARNING_HANDS, check_match, run_exploit
from arena.solving.small.enumerated import Enumerated
from arena.solving.small.finding import NotSmall, small_game, why_hands_differ
from arena.solving.small.keyed import keyed_arrays
from arena.solving.small.ranked import Ranked
from arena.solving.small.sequence_form import DiscountedCfr, SmallGame
from arena.solving.strategy_files import KEYED, TREE, save_strategy, structure_of
from arena.solving.training import CHECKPOINTS, NO_THREADS, Budget, Trained, save_arrays, threads, train

KIND = "solution"
BOT_FOLDER, MEASURING_FOLDER = "solved", "exploit"
_KEYS_OF_EXACT = ("exploitability", "iterations")
_KEYS_OF_SAMPLING = ("deals", "buckets", "sees", *Sizes._fields)

log = logging.getLogger(__name__)


class _Table(NamedTuple):
    """One set of rules to solve, as a small game or else as a tree."""

    ruleset: Ruleset
    small: SmallGame | None
    tree: BettingTree | None


def run_solving(document: Document, out: Out, where: Where) -> Run:
    plan = make_plan(document, SolvingConfig)
    tables = _checked_tables(plan)
    with running_in(plan, KIND, out) as folder:
        parts = [_solved(plan, tables, number, folder, where) for number in range(len(tables))]
        facts = [json.loads(str(part.pop("facts"))) for part in parts]
        kind = KEYED if isinstance(tables[0].small, Enumerated) else TREE
        arrays = parts[0] if kind == KEYED else joined([Solution(**part) for part in parts])._asdict()
        rulesets, about = (
            [table.ruleset for table in tables],
            "An approximate equilibrium, from `arena solve`.",
        )
        save_strategy(folder.path / BOT_FOLDER, kind, arrays, rulesets, "Solved", about)
        champion = {"bot": BOT_FOLDER, "game": plan.game.name, "name": "solved"}
        folder.write_yaml(CHAMPION, champion | {"bred_for": plan.conditions.as_config()})
        if (value := facts[0]["exploitability"]) is None:
            measured = _measured(plan, folder, where, facts[0]["work"])
        else:
            measured = {"value": value, "method": "exact", "exact": True}
        with folder.database() as database:
            for name in ("convergence", "strategy", "starting_hands"):
                database.replace(name, _alike([row for each in facts for row in each.pop(name)]))
            database.put(
                solved=facts, champion=champion | {"genes": {}, "settings": {}}, exploitability=measured
            )
            database.put(play_seconds=sum(each["seconds"] for each in facts), finished=True)
    shutil.rmtree(folder.path / CHECKPOINTS)
    return Run(folder.path)


def _alike(rows: list[Row]) -> list[Row]:
    columns = dict.fromkeys(key for row in rows for key in row)
    return [columns | row for row in rows]


def _checked_tables(plan: Plan[SolvingConfig]) -> list[_Table]:
    if plan.players:
        with plan.document.blaming("pool"):
            raise ArenaError("solving starts from the rules alone, so leave the pool out.")
    if plan.game.against_house:
        raise ArenaError(f"{plan.game.name} is played against the house: use `arena learn {plan.game.name}`.")
    tables, own = [_table(plan.setup.ruleset, plan.config.solving)], plan.conditions.as_config()
    for index, changes in enumerate(plan.config.solving.also):
        with plan.document.blaming("solving", "also", index):
            merged = own | {key: own.get(key, {}) | getattr(changes, key) for key in ("betting", "tables")}
            merged = {key: section for key, section in merged.items() if section != {}}
            tables.append(_table(ruleset := find_ruleset(plan.game, None, merged), plan.config.solving))
            if structure_of(ruleset.settings) != structure_of(plan.setup.settings) or not all(
                each.tree for each in tables
            ):
                raise ArenaError("may change only the seats and the stakes of a game with betting.")
    _check_keys(plan, tables)
    return tables


def _check_keys(plan: Plan[SolvingConfig], tables: list[_Table]) -> None:
    """Measuring comes last, so its mistakes are found here."""
    config = plan.config
    idle = [] if any(each.small for each in tables) else list(_KEYS_OF_EXACT)
    idle += _KEYS_OF_SAMPLING if all(each.small for each in tables) else ()
    if given := [f"solving.{key}" for key in idle if getattr(config.solving, key) != getattr(Solving(), key)]:
        how = "exactly" if tables[0].small else "by sampling"
        log.warning("These rules are solved %s, so this changes nothing: %s.", how, ", ".join(given))
    if tables[0].small:
        return
    with plan.document.blaming():
        method = config.exploit.method or LEARN
        if method != LEARN and not (method == LOCAL and has_open_sizes(tables[0].ruleset)):
            raise KeyProblem("exploit.method", f"{method} can't measure a solution of these rules")
        if config.tournament.sandbox:
            raise KeyProblem("tournament.sandbox", "doesn't apply to `arena solve`, which runs no user's bot")
    check_match(plan, method, "caller")


def _table(ruleset: Ruleset, solving: Solving) -> _Table:
    if reason := why_hands_differ(ruleset):
        raise ArenaError(f"Arena solves a single hand, but under these rules {reason}.")
    try:
        small = small_game(ruleset)
    except NotSmall as reason:
        if not has_betting_tree(ruleset):
            raise ArenaError(
                f"{ruleset.game.name} can't be solved: {reason}, and some of its play is private."
            ) from None
    else:
        return _Table(ruleset, small, small.tree if isinstance(small, Ranked) else None)
    try:
        tree = build_tree(ruleset, Sizes(solving.opens, solving.bets, solving.raises, solving.reraises))
    except TreeTooLarge:
        raise ArenaError(
            f"The betting has more than {MAX_NODES:,} lines, which is too many to solve. "
            f"Lower {', or '.join(_what_to_shrink(ruleset))}."
        ) from None
    lay_out(tree, solving.buckets, SEES.index(solving.sees))
    return _Table(ruleset, None, tree)


def _what_to_shrink(ruleset: Ruleset) -> Iterator[str]:
    betting: Any = getattr(ruleset.settings, "betting", None)
    if ruleset.seats > 2:
        yield "tables.seats"
    if structure_of(ruleset.settings) in ("no-limit", "pot-limit", "traditional"):
        yield "the number of sizes in solving.bets, solving.raises and solving.reraises"
    yield from (f"betting.{key}" for key in ("rounds", "doublings", "stack") if getattr(betting, key, None))
    if hasattr(betting, "max_bets_per_street") and not betting.doublings:
        yield "betting.max_bets_per_street"


def _solved(
    plan: Plan[SolvingConfig], tables: list[_Table], number: int, folder: RunFolder, where: Where
) -> dict[str, Any]:
    """The arrays of one table's strategy, and `facts` about it as JSON. They are kept until the run ends."""
    file, table, solving = (
        folder.path / CHECKPOINTS / f"solved-{number}.npz",
        tables[number],
        plan.config.solving,
    )
    if not file.exists():
        seconds, label = solving.seconds and solving.seconds / len(tables), "Solving"
        label += f" table {number + 1} of {len(tables)}" * (len(tables) > 1)
        go = partial(train, folder=folder, name=f"solving-{number}", label=label)
        scale = plan.game.unit(table.ruleset.settings).scale
        if table.small:
            budget = Budget(solving.iterations, seconds, solving.exploitability / scale)
            trained = go(exact := DiscountedCfr(table.small), budget, NO_THREADS)
            arrays, facts = _exact_solution(table, table.small, exact.averages(), scale)
        else:
            assert table.tree is not None
            deals = (number and solving.also[number - 1].deals) or solving.deals
            steps, detail = solving.buckets, SEES.index(solving.sees)
            sampled = SampledCfr(table.ruleset, table.tree, steps, detail, derive(plan.setup.seed, number))
            with threads(where) as pool:
                trained = go(sampled, Budget(deals, seconds), pool)
            arrays, facts = _tree_solution(table, partial(sampled.averages, trained.steps), steps, detail)
        save_arrays(file, arrays | {"facts": np.array(json.dumps(facts | _facts(table, trained, scale)))})
    with np.load(file) as saved:
        return dict(saved)


def _facts(table: _Table, trained: Trained, scale: float) -> Row:
    rules = table.ruleset
    name, counted = (
        f"{rules.seats} seats: {rules.game.rules_in_words(rules.settings)}",
        "iterations" if table.small else "deals",
    )
    curve = [
        {"name": name, "work": int(work), "distance": scale * each} for work, each in trained.curve.tolist()
    ]
    return {
        "name": name,
        "work": trained.work,
        "counted": counted,
        "seconds": trained.seconds,
        "convergence": curve,
    }


def _exact_solution(
    table: _Table, game: SmallGame, chances: list[Array], scale: float
) -> tuple[dict[str, Array], Row]:
    if not isinstance(game, Ranked):
        facts = {"strategy": keyed_rows(game, chances), "starting_hands": []}
        return keyed_arrays(game, chances), facts | {"exploitability": scale * game.exploitability(chances)}
    # So many steps that only equal hands share one.
    steps = game.hand_count
    buckets, count = game.buckets(steps, FINEST), game.tree.stages[0]._bucket_count(steps, FINEST)
    played = [
        (
            number,
            np.array(
                [np.bincount(buckets, plan, count) for plan in game.plan(seat, chances[seat])[sequences]]
            ),
        )
        for seat, number, sequences in game.sequences()
    ]
    arrays, facts = _tree_solution(table, lambda: played, steps, FINEST)
    for seat, number, sequences in game.sequences():  # as they are saved, rounding and all
        chances[seat][sequences] = Solution(**arrays).chances_at(number)[:, buckets]
    return arrays, facts | {"exploitability": scale * game.exploitability(chances)}


def _tree_solution(table: _Table, played: Any, steps: int, detail: int) -> tuple[dict[str, Array], Row]:
    assert table.tree is not None
    solution = solution_from(table.tree, steps, detail, played())
    rows, grids = tree_rows(
        table.ruleset, table.tree, solution, played, steps if detail in (EVEN, FINEST) else None
    )
    return solution._asdict(), {"strategy": rows, "starting_hands": grids, "exploitability": None}


def _measured(plan: Plan[SolvingConfig], folder: RunFolder, where: Where, deals: int) -> Row | None:
    """By a learned reply, in a run of its own inside this one."""
    home = folder.path / MEASURING_FOLDER
    if not (home / DATABASE).exists():
        shutil.rmtree(home, ignore_errors=True)
        out = Repeat(folder.original_facts.get("measuring", {}), home)
        run_exploit(_measuring_config(plan, folder, deals), out, where)
    elif not Run(home).finished:
        run_exploit(read_document(home / CONFIG, "config"), RunFolder(home), where)
    with open_database(home) as inner, folder.database() as database:
        database.put(measuring=inner.facts(), learned=inner.get("learned"))
    write_report(run := Run(home))
    return run.exploitability


def _measuring_config(plan: Plan[SolvingConfig], folder: RunFolder, deals: int) -> Document:
    """By default the reply learns for about as long as the solving took."""
    config = plan.config
    exploit: Row = {"method": LEARN, "hands": min(deals, LEARNING_HANDS)}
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
