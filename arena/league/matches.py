"""Checks a version, or plays a match, in the sandbox. This may run in a worker, so it stores nothing."""

import pickle
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from arena.analysis.traced_job import TracedJob
from arena.authoring.checking import Check
from arena.config.document import open_config
from arena.dealer.jobs import Job, Played, Setup
from arena.errors import ArenaError
from arena.league.config import Rules
from arena.league.match_hands import HandKeeper
from arena.league.match_leaks import SumsKeeper
from arena.league.store import League
from arena.league.versions import pool_entry, without_paths
from arena.progress import showing_progress
from arena.ranking.tournament import run_tournament
from arena.report.tables import duration
from arena.runs.faults import fault_details, fault_in_brief, fault_line
from arena.runs.storage.database import Row
from arena.runs.storage.run import StoredRun
from arena.runs.storage.run_folder import scratch_folder

_CHECK_HANDS = 20_000
_WITHHELD = "No more is shown, since in that duplicate deal it held a rival's cards."


class Task(NamedTuple):
    """A match, or with no hands a check of its one version."""

    key: str
    seed: str
    folders: dict[int, str]
    """By version."""
    hands: int = 0


@dataclass
class Outcome:
    """What a check or a match found. Each part is by version, or names it."""

    failed: dict[int, str] = field(default_factory=dict)
    verdict: str = ""
    as_python: bool = False
    """Whether a `@compiled` bot couldn't be compiled."""
    results: list[Row] = field(default_factory=list)
    evidence: list[Row] = field(default_factory=list)
    output: dict[int, str] = field(default_factory=dict)
    hands: bytes = b""
    sums: dict[int, bytes] = field(default_factory=dict)


def pack_league(league: League) -> bytes:
    """With its rules, so that a worker plays by those that the results are stored under."""
    return pickle.dumps((league.folder, league.rules.document))


def perform(packed: bytes, task: Task) -> Outcome:
    league = _unpack_league(packed)
    with showing_progress(False):
        outcome = _play(league, task) if task.hands else _check(league, task)
    for row in outcome.evidence:
        row |= {key: without_paths(league, row[key]) for key in ("summary", "details")}
    outcome.failed = {version: without_paths(league, why) for version, why in outcome.failed.items()}
    return outcome


@lru_cache(maxsize=1)
def _unpack_league(packed: bytes) -> League:
    folder, document = pickle.loads(packed)
    league = League(folder)
    league.rules = Rules(document)
    return league


def _check(league: League, task: Task) -> Outcome:
    ((version, folder),) = task.folders.items()
    rules = dict(league.rules.config)
    game = rules.pop("game")
    with tempfile.TemporaryDirectory(prefix="arena-") as scratch:
        try:
            entry = pool_entry(league, folder)
        except ArenaError as error:
            return Outcome({version: str(error)})
        checked = Check(entry, game, Path(scratch), _CHECK_HANDS, task.seed, rules, faults_only=True).run()
    outcome = Outcome(
        evidence=[_fault_evidence(version, fault) for _, fault in checked.faults],
        output={version: checked.output},
    )
    if not checked.passed:
        problem = checked.disqualified
        if not problem:
            _, first = checked.faults[0]
            line = fault_line(first)
            problem = f"{first['problem']}, at {line}" if line else first["problem"]
        outcome.failed[version] = f"It {problem}."
    hands = sum(table["hands"] for table in checked.tables)
    outcome.verdict = f"No faults in {hands:,} hands. A decision takes {duration(checked.microseconds)}."
    if checked.not_compiled:
        outcome.as_python = True
        outcome.verdict += f" It plays as plain Python. {without_paths(league, checked.not_compiled)}"
    return outcome


def _play(league: League, task: Task) -> Outcome:
    outcome, pool = Outcome(), []
    for version, folder in task.folders.items():
        try:
            pool.append(pool_entry(league, folder) | {"name": str(version)})
        except ArenaError as error:
            return Outcome({version: str(error)})
    config: dict[str, Any] = league.rules.config | {"seed": task.seed, "pool": pool}
    config["tournament"] = config["tournament"] | {
        "hands": max(task.hands * len(pool) // league.rules.seats, task.hands)
    }
    rules, hands, sums = league.rules, HandKeeper(), SumsKeeper(list(task.folders), league.rules.seats)
    setup = Setup(rules.config["game"], rules.settings, rules.seats, [], task.seed)

    def keep(job: Job, played: Played) -> None:
        traced = TracedJob(setup, job, played)
        hands.add(traced)
        sums.add(traced)

    with scratch_folder() as scratch:
        run = run_tournament(open_config(config), scratch, 1, on_trace=keep)
        totals, pairs = run.rows("leaderboard"), run.rows("pairs")
        rotations = rules.seats if rules.config["tournament"]["duplicate"] else 1
        if rotations == 1:  # or else it may have printed its rivals' cards
            outcome.output = {int(row["name"]): row["text"] for row in run.rows("output")}
        outcome.evidence = list(_match_evidence(run, hands, rotations))
    outcome.failed = {
        int(row["name"]): f"It {row['disqualified']}." for row in totals if row.get("disqualified")
    }
    outcome.results = [_result(row) for row in [*totals, *pairs] if row["mean"] is not None]
    if not outcome.failed:
        outcome.hands, outcome.sums = hands.packed(), sums.packed()
    return outcome


def _match_evidence(run: StoredRun, hands: HandKeeper, rotations: int) -> Iterator[Row]:
    """After a deal's first rotation a bot holds its rivals' cards, which its spot or its words would show."""
    for row in run.rows("faults"):
        if row["sitting"] % rotations:
            yield evidence(int(row["name"]), "fault", f"In {row['method']}(), it made a fault.", _WITHHELD)
        else:
            yield _fault_evidence(int(row["name"]), hands.numbered(row))
    for row in run.rows("breaches"):
        if row["sitting"] % rotations:
            yield evidence(int(row["name"]), "breach", "Its process was ended.", _WITHHELD)
        else:
            yield evidence(int(row["name"]), "breach", f"It {row['reason']}.", f"Sitting {row['sitting']}.")


def _result(row: Row) -> Row:
    """A version's total in the match, or with `other`, its result at the tables that the two shared."""
    margin = None if row["high"] is None else row["high"] - row["mean"]
    other = int(row["other"]) if "other" in row else None
    return {
        "version": int(row["name"]),
        "other": other,
        "hands": row["hands"],
        "mean": row["mean"],
        "margin": margin,
        "faults": row.get("faults", 0),
    }


def evidence(version: int, kind: str, summary: str, details: str = "") -> Row:
    return {"version": version, "kind": kind, "summary": summary, "details": details}


def _fault_evidence(version: int, fault: Row) -> Row:
    return evidence(version, "fault", fault_in_brief(fault), fault_details(fault))
