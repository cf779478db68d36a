"""Checks and solves each of the tables that a config of `arena solve` names."""

import json
import logging
from collections.abc import Iterator
from functools import partial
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
    build_tree,
    has_betting_tree,
    has_open_sizes,
    structure_of,
)
from arena.solving.cfr_br.solver import CfrBr, check_solvable
from arena.solving.config import LEARN, LOCAL, RANGES, SEES, Solving, SolvingConfig
from arena.solving.equilibria.describing import keyed_rows, tree_rows
from arena.solving.equilibria.sampled import SampledCfr, lay_out
from arena.solving.equilibria.solution import Solution, solution_from
from arena.solving.ranges.boards import suits_ranges
from arena.solving.replies.matches import check_match
from arena.solving.small.finding import NotSmall, small_game, why_hands_differ
from arena.solving.small.keyed import keyed_arrays
from arena.solving.small.ranked import Ranked
from arena.solving.small.sequence_form import DiscountedCfr, SmallGame

_KEYS_OF_EXACT = ("exploitability", "iterations")
_KEYS_OF_DEALS = ("deals", "sees")
_KEYS_OF_BOARDS = ("boards", "chances", "exact_rivers")
_KEYS_OF_SAMPLING = ("buckets", *Sizes._fields, *_KEYS_OF_DEALS, *_KEYS_OF_BOARDS)

log = logging.getLogger(__name__)


class Table(NamedTuple):
    """One set of rules to solve, as a small game or else as a tree."""

    ruleset: Ruleset
    small: SmallGame | None
    tree: BettingTree | None


def checked_tables(plan: Plan[SolvingConfig]) -> list[Table]:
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
            ruleset = find_ruleset(plan.game, None, merged)
            tables.append(_table(ruleset, plan.config.solving.for_table(index + 1)))
            if structure_of(ruleset.settings) != structure_of(plan.setup.settings) or not all(
                each.tree for each in tables
            ):
                raise ArenaError("may change only the seats and the stakes of a game with betting.")
    _check_keys(plan, tables)
    return tables


def _check_keys(plan: Plan[SolvingConfig], tables: list[Table]) -> None:
    """Measuring comes last, so its mistakes are found here."""
    config = plan.config
    idle = [] if any(each.small for each in tables) else list(_KEYS_OF_EXACT)
    idle += _KEYS_OF_SAMPLING if all(each.small for each in tables) else ()
    on_boards = [config.solving.for_table(number).boards for number in range(len(tables))]
    idle += _KEYS_OF_DEALS if all(on_boards) else () if any(on_boards) else _KEYS_OF_BOARDS
    changed = [key for key in dict.fromkeys(idle) if getattr(config.solving, key) != getattr(Solving(), key)]
    given = [f"solving.{key}" for key in changed]
    for index, other in enumerate(config.solving.also):
        key = "deals" if on_boards[index + 1] else "chances"
        given += [f"solving.also.{index}.{key}"] if getattr(other, key) else []
    if given:
        how = "exactly" if tables[0].small else "on boards" if on_boards[0] else "by sampling"
        log.warning("These rules are solved %s, so this changes nothing: %s.", how, ", ".join(given))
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
    try:
        small = small_game(ruleset)
    except NotSmall as reason:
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
    if structure_of(ruleset.settings) in ("no-limit", "pot-limit", "traditional"):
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
    counted = "iterations" if table.small else "boards" if solving.boards else "deals"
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
