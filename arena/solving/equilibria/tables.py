"""Checks and solves each of the tables that a config of `arena solve` names."""

import json
import logging
from collections.abc import Iterator
from functools import partial
from math import isnan
from typing import Any, NamedTuple

import numpy as np

from arena.cards.streams import derive
from arena.compiling.kernel import Array
from arena.config.section import KeyProblem
from arena.errors import ArenaError
from arena.games.buckets import EVEN, FINEST, RUNOUT
from arena.games.ruleset import Ruleset, find_ruleset
from arena.parallel.task_pool import Where
from arena.runs.plan import Plan
from arena.runs.storage.database import Row
from arena.runs.storage.run_folder import RunFolder
from arena.runs.training import NO_THREADS, Budget, Trained, threads, train
from arena.solving.betting_tree import (
    MAX_NODES,
    BettingTree,
    Sizes,
    TreeTooLarge,
    bets_in_antes,
    build_tree,
    has_betting_tree,
    has_groups,
    has_open_sizes,
    starts_blind,
    structure_of,
)
from arena.solving.cfr_br.solver import CfrBr, check_solvable
from arena.solving.config import LEARN, LOCAL, RANGES, SEES, Solving, SolvingConfig
from arena.solving.equilibria.describing import grouped_rows, keyed_rows, tree_rows
from arena.solving.equilibria.grouped import MOST_BLIND_ROUNDS, GroupedCfr
from arena.solving.equilibria.sampled import SampledCfr, lay_out
from arena.solving.equilibria.solution import Solution, solution_from
from arena.solving.ranges.boards import suits_ranges
from arena.solving.replies.matches import check_match
from arena.solving.small.finding import NotSmall, small_game, why_hands_differ
from arena.solving.small.keyed import keyed_arrays
from arena.solving.small.ranked import Ranked
from arena.solving.small.sequence_form import DiscountedCfr, SmallGame

_PATHS, _BLIND_PATHS = 2000, 200

log = logging.getLogger(__name__)


class Table(NamedTuple):
    """One set of rules to solve, as a small game, as a tree, or else over groups of lines."""

    ruleset: Ruleset
    small: SmallGame | None
    tree: BettingTree | None

    @property
    def is_grouped(self) -> bool:
        return self.small is None and self.tree is None


class _Method(NamedTuple):
    """A way to solve a table: its words, the unit of its work, and the keys that it reads."""

    how: str
    counted: str
    keys: tuple[str, ...]


def _method(table: Table, solving: Solving) -> _Method:
    if table.small:
        return _Method("exactly", "iterations", ("exploitability", "iterations"))
    if table.is_grouped:
        return _Method("in passes", "passes", ("passes", "paths", "chances"))
    of_trees = ("buckets", *Sizes._fields)
    if solving.boards:
        return _Method("on boards", "boards", (*of_trees, "boards", "chances", "exact_rivers"))
    return _Method("by sampling", "deals", (*of_trees, "deals", "sees"))


def checked_tables(plan: Plan[SolvingConfig]) -> list[Table]:
    if plan.players:
        with plan.document.blaming("pool"):
            raise ArenaError("solving starts from the rules alone, so leave the pool out.")
    if plan.game.against_house:
        raise ArenaError(f"{plan.game.name} is played against the house: use `arena learn {plan.game.name}`.")
    if not plan.game.solvable:
        raise ArenaError(f"The solvers don't know of {plan.conditions.house_rules}. Try `arena evolve`.")
    tables, own = [_table(plan.setup.ruleset, plan.config.solving)], plan.conditions.as_config()
    for index, changes in enumerate(plan.config.solving.also):
        with plan.document.blaming("solving", "also", index):
            merged = own | {key: own.get(key, {}) | getattr(changes, key) for key in ("betting", "tables")}
            merged = {key: section for key, section in merged.items() if section != {}}
            ruleset = find_ruleset(plan.game, None, merged)
            tables.append(_table(ruleset, plan.config.solving.for_table(index + 1)))
            _check_last(tables)
    _check_keys(plan, tables)
    return tables


def _check_last(tables: list[Table]) -> None:
    """Whether one bot can play it and those before it."""
    rulesets = [each.ruleset for each in tables]
    is_alike = structure_of(rulesets[-1].settings) == structure_of(rulesets[0].settings)
    if not is_alike or not all(each.tree or each.is_grouped for each in tables):
        raise ArenaError("may change only the seats and the stakes of a game with betting.")
    kinds = {(each.seats, starts_blind(each.settings)) for each in rulesets}
    if tables[0].is_grouped and len(kinds) < len(tables):
        raise ArenaError("must differ from the other tables in its seats or in betting.start_blind.")
    if tables[0].is_grouped and bets_in_antes(rulesets[-1].settings) != bets_in_antes(rulesets[0].settings):
        raise ArenaError("must have the same bets as the other tables.")


def _check_keys(plan: Plan[SolvingConfig], tables: list[Table]) -> None:
    """Measuring comes last, so its mistakes are found here."""
    config = plan.config
    methods = [_method(table, config.solving.for_table(number)) for number, table in enumerate(tables)]
    used = {"seconds", "also", *(key for each in methods for key in each.keys)}
    given = [f"solving.{key}" for key in config.solving.model_dump(exclude=used, exclude_defaults=True)]
    for index, other in enumerate(config.solving.also):
        idle = other.model_dump(exclude={"betting", "tables", *methods[index + 1].keys}, exclude_none=True)
        given += [f"solving.also.{index}.{key}" for key in idle]
    if given:
        log.warning(
            "These rules are solved %s, so this changes nothing: %s.", methods[0].how, ", ".join(given)
        )
    if tables[0].small:
        return
    with plan.document.blaming():
        method = config.exploit.method or LEARN
        ruleset = tables[0].ruleset
        applies = {LEARN: True, LOCAL: has_open_sizes(ruleset), RANGES: suits_ranges(ruleset)}
        if not applies.get(method):
            raise KeyProblem("exploit.method", f"{method} can't measure a solution of these rules")
        if config.tournament.sandbox:
            raise KeyProblem("tournament.sandbox", "doesn't apply to `arena solve`, which runs no user's bot")
    check_match(plan, method, "caller")


def _table(ruleset: Ruleset, solving: Solving) -> Table:
    if reason := why_hands_differ(ruleset):
        raise ArenaError(f"Arena solves a single hand, but under these rules {reason}.")
    settings: Any = ruleset.settings
    if starts_blind(settings) and settings.betting.rounds > MOST_BLIND_ROUNDS:
        raise ArenaError(f"To solve a blind start, lower betting.rounds to {MOST_BLIND_ROUNDS} or fewer.")
    if has_groups(ruleset) and solving.also:  # one bot plays them all, so none is solved as a small game
        return Table(ruleset, None, None)
    try:
        small = small_game(ruleset)
    except NotSmall as reason:
        if has_groups(ruleset):
            return Table(ruleset, None, None)
        if not has_betting_tree(ruleset):
            raise ArenaError(
                f"{ruleset.game.name} can't be solved: {reason}, and some of its play is private."
            ) from None
    else:
        return Table(ruleset, small, small.tree if isinstance(small, Ranked) else None)
    try:
        tree = build_tree(ruleset, Sizes(solving.opens, solving.bets, solving.raises, solving.reraises))
    except TreeTooLarge:
        raise ArenaError(
            f"The betting has more than {MAX_NODES:,} lines, which is too many to solve. "
            f"Lower {', or '.join(_what_to_shrink(ruleset))}."
        ) from None
    if solving.boards:
        check_solvable(ruleset, tree, solving)
    else:
        lay_out(tree, solving.buckets, SEES.index(solving.sees))
    return Table(ruleset, None, tree)


def _what_to_shrink(ruleset: Ruleset) -> Iterator[str]:
    betting: Any = getattr(ruleset.settings, "betting", None)
    if ruleset.seats > 2:
        yield "tables.seats"
    if structure_of(ruleset.settings) in ("no-limit", "pot-limit"):
        yield "the number of sizes in solving.bets, solving.raises and solving.reraises"
    yield from (f"betting.{key}" for key in ("rounds", "doublings", "stack") if getattr(betting, key, None))
    if hasattr(betting, "max_bets_per_street") and not betting.doublings:
        yield "betting.max_bets_per_street"


def solve_table(
    plan: Plan[SolvingConfig], tables: list[Table], number: int, folder: RunFolder, where: Where
) -> dict[str, Any]:
    """The arrays of one table's strategy, and `facts` about it as JSON. They are kept until the run ends."""
    name, table, solving = f"solved-{number}", tables[number], plan.config.solving.for_table(number)
    if not dict(folder.saved_arrays(name)):
        seconds = solving.seconds and solving.seconds / len(tables)
        label = f"Solving table {number + 1} of {len(tables)}" if len(tables) > 1 else "Solving"
        go = partial(train, folder=folder, name=f"solving-{number}", label=label)
        scale = plan.game.unit(table.ruleset.settings).scale
        if table.small:
            budget = Budget(solving.iterations, seconds, solving.exploitability / scale)
            exact = DiscountedCfr(table.small)
            trained = go(exact, budget, NO_THREADS)
            arrays, facts = _exact_solution(table, table.small, exact.averages(), scale)
        elif table.is_grouped:
            paths = solving.paths or (_BLIND_PATHS if starts_blind(table.ruleset.settings) else _PATHS)
            grouped = GroupedCfr(table.ruleset, derive(plan.setup.seed, number), paths)
            trained = go(grouped, Budget(solving.passes, seconds), NO_THREADS)
            arrays = grouped.strategy(solving.chances)
            facts = {"strategy": grouped_rows(table.ruleset, arrays), "starting_hands": []}
            facts |= {"exploitability": None}
        elif solving.boards:
            assert table.tree is not None
            solver = CfrBr(table.ruleset, table.tree, solving, derive(plan.setup.seed, number))
            with threads(where) as pool:
                trained = go(solver, Budget(solving.boards, seconds), pool)
            arrays, facts = _tree_solution(table, solver.averages, solving.buckets, RUNOUT)
        else:
            assert table.tree is not None
            steps, detail = solving.buckets, SEES.index(solving.sees)
            sampled = SampledCfr(table.ruleset, table.tree, steps, detail, derive(plan.setup.seed, number))
            with threads(where) as pool:
                trained = go(sampled, Budget(solving.deals, seconds), pool)
            arrays, facts = _tree_solution(table, partial(sampled.averages, trained.steps), steps, detail)
        folder.save_arrays(
            name, arrays | {"facts": np.array(json.dumps(facts | _facts(table, solving, trained, scale)))}
        )
    return dict(folder.saved_arrays(name))


def _facts(table: Table, solving: Solving, trained: Trained, scale: float) -> Row:
    rules = table.ruleset
    name = f"{rules.seats} seats: {rules.game.rules_in_words(rules.settings)}"
    curve = [
        {"name": name, "work": int(work), "distance": scale * each}
        for work, each in trained.curve.tolist()
        if not isnan(each)
    ]
    return {
        "name": name,
        "work": trained.work,
        "counted": _method(table, solving).counted,
        "seconds": trained.seconds,
        "convergence": curve,
    }


def _exact_solution(
    table: Table, game: SmallGame, chances: list[Array], scale: float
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


def _tree_solution(table: Table, played: Any, steps: int, detail: int) -> tuple[dict[str, Array], Row]:
    assert table.tree is not None
    solution = solution_from(table.tree, steps, detail, played())
    rows, grids = tree_rows(
        table.ruleset, table.tree, solution, played, steps if detail in (EVEN, FINEST) else None
    )
    return solution._asdict(), {"strategy": rows, "starting_hands": grids, "exploitability": None}
