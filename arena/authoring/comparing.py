"""`arena compare`: two bots on the same deals against the same field, until one is clearly better."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pydantic import Field

from arena.authoring.disagreements import disagreements
from arena.compiling.kernel import Array
from arena.config.document import Document, open_config
from arena.config.section import Section
from arena.dealer.stuck_bots.watched_loading import find_game_watched
from arena.errors import ArenaError
from arena.evolution.genome import borrowed_random, seed_breeding
from arena.evolution.opponents import seat_opponents
from arena.evolution.scoring import Roster, Scorer, chips_a_hand
from arena.games.registry import game_reference
from arena.hosts.bot_state.adapting import adapts
from arena.hosts.sandbox.settings import CONFINED, Sandbox, SandboxKey
from arena.parallel.task_pool import Where
from arena.parallel.workers import Workers
from arena.players.finding import built_ins_for, rules_bred_for
from arena.progress import progress
from arena.ranking.intervals import (
    FIRST_LOOK,
    alpha_for_look,
    interval,
    margin_of_mean,
    next_look,
    rounded_alike,
    unseen_error,
)
from arena.ranking.schedules import FULL_SITTING
from arena.runs.config import PlayConfig
from arena.runs.confining import game_found_safely
from arena.runs.faults import describe_fault, faults_made
from arena.runs.loop import RunLoop
from arena.runs.plan import Plan, make_plan
from arena.runs.storage.database import Row

_KEYS_OF_RUNS = (
    "seed",
    "record",
    "tournament",
    "evolution",
    "study",
    "solving",
    "exploit",
    "league",
    "learning",
)
"""What a config may have besides its rules."""
_SITTING_HANDS = 100
_FEWEST_HANDS = 10_000
"""Before the first look, so that the gap is roughly known as well as its sign."""
_BOTH = range(2)

log = logging.getLogger(__name__)


class _Tournament(Section):
    sandbox: SandboxKey = None


class _ComparisonConfig(PlayConfig):
    """Of a tournament's keys, it takes only the sandbox."""

    tournament: _Tournament = Field(default_factory=_Tournament)

    def sandbox_limits(self) -> Sandbox | None:
        return self.tournament.sandbox


@dataclass(frozen=True)
class Compared:
    """What `arena.compare` found. Figures are the first bot's less the second's, in `unit`."""

    names: list[str]
    conclusion: str
    gap: Row
    """`mean`, `low` and `high`."""
    better: str | None
    by_opponent: list[Row]
    """Empty unless there are two seats and several opponents."""
    spots: list[Row]
    hands: int
    """That each played."""
    played: str
    unit: str
    seed: int | str
    notes: list[str]

    def __str__(self) -> str:
        return self.conclusion


class _Results(NamedTuple):
    """So far, in the game's unit."""

    gaps: Array
    """By round and table."""
    unseen: float
    """The `unseen_error` of their mean."""
    alpha: float
    """Of the last look."""
    faults: list[int]

    def overall(self) -> Row:
        return _interval(self.gaps.mean(axis=1), self.unseen, self.alpha)

    def at_table(self, table: int) -> Row:
        tables = self.gaps.shape[1]
        return _interval(self.gaps[:, table], self.unseen * tables, self.alpha / tables)


def comparison_config(
    bots: Sequence[Any], against: Sequence[Any], game: str | None, rules: Any, sandbox: bool = False
) -> Document:
    """The rules are those given, or else those that the first bot was bred for."""
    base, given = Path.cwd(), open_config(rules or {})
    named = None if game else given.data.get("game")
    bot = open_config({"pool": list(bots)}).validate(PlayConfig).pool[0].bot  # type: ignore[index]
    own = given.data.get("tournament")
    limits = (own.get("sandbox") if isinstance(own, dict) else None) or sandbox
    game = game or named or game_found_safely(bot, base, bool(limits))
    reference = game_reference(game, given.folder if named else base)
    found = find_game_watched(reference)
    if not rules:
        given = open_config(rules_bred_for(bot, found.name, base))
    for key in _KEYS_OF_RUNS:
        given.data.pop(key, None)
    given.data |= {"game": reference, "pool": [*bots, *against], "tournament": {"sandbox": limits}}
    if sandbox:
        given.set("tournament.sandbox.isolation", CONFINED)
    tables = given.data.get("tables") or {}
    if isinstance(tables, dict) and not tables.get("seats"):
        given.set("tables.seats", 1 if found.against_house else found.default_seats)
    return given


def compare_bots(document: Document, hands: int, where: Where) -> Compared:
    plan = _with_a_field(make_plan(document, _ComparisonConfig))
    for spec in plan.setup.specs:
        if spec.bot._unfit:
            raise ArenaError(f"{spec.name} {spec.bot._unfit}")
    for warning in (*plan.warnings, *plan.mismatches):
        log.warning(warning)
    seats, field = plan.setup.seats, range(len(_BOTH), len(plan.players))
    tables = len(field) if seats > 1 else 1
    longest = FULL_SITTING if any(map(adapts, plan.setup.specs[: len(_BOTH)])) else _SITTING_HANDS
    sitting = plan.config.tables.hands or max(min(longest, hands // (FIRST_LOOK * tables * seats)), 1)
    round_hands = tables * seats * sitting
    if hands < 2 * round_hands:
        raise ArenaError(
            f"{hands:,} hands are too few: two rounds against these opponents take {2 * round_hands:,}."
        )
    with Workers(plan.setup, where) as workers, progress("Comparing", len(_BOTH) * hands) as advance:
        scorer = Scorer(RunLoop(plan, workers), sitting, advance)
        results = _play_until_clear(scorer, field, tables, hands // round_hands)
    gap, played, names = results.overall(), len(results.gaps) * round_hands, plan.names[: len(_BOTH)]
    better = names[0] if gap["low"] > 0 else names[1] if gap["high"] < 0 else None
    by_opponent = [
        {"against": plan.names[each], **results.at_table(table)}
        for table, each in enumerate(field)
        if seats == 2 and tables > 1
    ]
    notes = [faults_made(name, count) for name, count in zip(names, results.faults, strict=True) if count]
    notes += [f"Fault by {describe_fault(*each)}" for each in scorer.loop.faults.kept[:1]]
    if plan.setup.sandbox:
        notes.append("The bots played in the sandbox, so the spots where they differ aren't listed.")
    spots = [] if plan.setup.sandbox else disagreements(plan, sitting, played)
    conclusion = _conclusion(names, gap, better, played, plan.unit.name)
    facts = played, str(plan.conditions), plan.unit.name, plan.setup.seed, notes
    return Compared(names, conclusion, gap, better, by_opponent, spots, *facts)


def _with_a_field(plan: Plan[PlayConfig]) -> Plan[PlayConfig]:
    """By default it is the other built-in bots."""
    has_field = len(plan.entries) > len(_BOTH)
    if any(entry.count > 1 for entry in plan.entries[: len(_BOTH)]):
        raise ArenaError("Each of the two bots to compare is one player, so it can't have a count.")
    if plan.setup.seats == 1 and has_field:
        raise ArenaError("At one seat there are no opponents. Leave them out, or set tables.seats.")
    if plan.setup.seats == 1 or has_field:
        return plan
    field = [name for name in built_ins_for(plan.conditions) if name not in plan.names]
    if not field:
        raise ArenaError(
            f"{plan.game.name} has no other built-in bots, so name the opponents with --against."
        )
    return make_plan(
        Document(plan.document.data | {"pool": [*plan.document.data["pool"], *field]}), _ComparisonConfig
    )


def _play_until_clear(scorer: Scorer, field: range, tables: int, most: int) -> _Results:
    plan, gaps, faults, look = scorer.loop.plan, np.zeros((0, tables)), np.zeros(len(_BOTH), np.int64), 0
    fewest = max(FIRST_LOOK, _FEWEST_HANDS // (tables * scorer.seats * scorer.hands))
    at_risk, hands = plan.game.most_at_risk(plan.setup.settings), 0
    while True:
        look += 1
        rounds = min(next_look(len(gaps), fewest), most) - len(gaps)
        seated = _seating(plan, field, tables, rounds, look)
        scorer.loop.workers.expect(len(_BOTH) * len(seated) * scorer.seats * scorer.hands)
        outcomes = scorer.outcomes(f"comparison {look}", Roster(plan.players, plan.names), _BOTH, seated)
        first, second = chips_a_hand(outcomes) * plan.unit.scale
        gaps = np.vstack([gaps, (first - second).reshape(rounds, tables)])
        faults += outcomes["faults"].sum(axis=(1, 2))
        at_risk = max(at_risk, int(outcomes["largest"].max()))
        hands += int(outcomes["hands"].sum(axis=(1, 2)).min())
        unseen = unseen_error(at_risk * plan.unit.scale, hands)
        results = _Results(gaps, unseen, alpha_for_look(look), faults.tolist())
        gap = results.overall()
        if len(gaps) == most or gap["low"] > 0 or gap["high"] < 0:
            return results


def _seating(plan: Plan[PlayConfig], field: range, tables: int, rounds: int, look: int) -> Array:
    """In each round, every opponent has as many seats. With two seats they come in the field's order."""
    others = plan.setup.seats - 1
    if others == 1:
        return np.tile(field, rounds)[:, None]
    with borrowed_random():
        seed_breeding(plan.setup.seed, look)
        return np.concatenate([seat_opponents([field], tables, others, alike=False) for _ in range(rounds)])


def _interval(samples: Array, unseen: float, alpha: float) -> Row:
    return interval(samples.mean(), margin_of_mean(samples, unseen, alpha))


def _conclusion(names: Sequence[str], gap: Row, better: str | None, hands: int, unit: str) -> str:
    first, second = names
    half_width, size = rounded_alike(gap["high"] - gap["mean"], abs(gap["mean"]))
    if better:
        worse = second if better == first else first
        return f"{better} is better than {worse} by {size} ± {half_width} {unit}, after {hands:,} hands each."
    if gap["mean"] == 0:
        return (
            f"{first} and {second} won exactly the same, in {hands:,} hands each. "
            f"They could still differ by {half_width} {unit}."
        )
    return (
        f"Neither is clearly better after {hands:,} hands each: {first} is {size} ± {half_width} {unit} "
        f"{'ahead of' if gap['mean'] > 0 else 'behind'} {second}."
    )
