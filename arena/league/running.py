"""Checks the new versions and plays the matches that are missing, keeping each result as it comes."""

import logging
import re
import shlex
import time
from collections.abc import Iterator
from contextlib import closing

from filelock import FileLock

from arena.cards.streams import derive
from arena.dealer.stuck_bots.stop_advice import advising_if_stopped
from arena.errors import ArenaError
from arena.league.entrants import deadline_of, in_words
from arena.league.matches import Outcome, Task, evidence, pack_league, perform
from arena.league.standings import LeagueTable, current_purpose, hands_for
from arena.league.store import DISQUALIFIED, FAILED, GOOD, LADDER, WAITING, League, Transaction
from arena.league.uploads import stored_name
from arena.parallel.task_pool import TaskRunner
from arena.progress import progress
from arena.report.tables import printable

_MAX_FAULTS_KEPT = 50
_MAX_OUTPUT = 20_000

log = logging.getLogger(__name__)


def play_league(league: League, workers: int = 1) -> int:
    """Returns the number of matches played. Two processes take turns, so no match is played twice."""
    played = 0
    advice = f"The finished matches are saved. Go on with: arena league run {shlex.quote(str(league.folder))}"
    with advising_if_stopped(advice), FileLock(league.folder / ".lock"):
        league.reload_rules()
        while True:
            rules = league.rules
            played += _play_until_edited(league, workers)
            if league.rules is rules:
                break
        if played:
            _add_to_history(league)
    return played


def _play_until_edited(league: League, workers: int) -> int:
    """Ends when nothing is missing, or the rules have changed."""
    played, rules = 0, league.rules
    with closing(TaskRunner(workers, pack_league(league))) as runner:
        while league.rules is rules:
            with league.reading() as transaction:
                secret = transaction.value("SELECT secret FROM league")
                waiting = transaction.rows(
                    "SELECT id, folder FROM versions WHERE status = ? ORDER BY id", WAITING
                )
                table = LeagueTable(league, transaction)
            if waiting:
                checks = [
                    Task("its check", _seed(secret, "check", row["id"]), {row["id"]: row["folder"]})
                    for row in waiting
                ]
                _store_outcomes(league, table.purpose, "Checking", len(checks), runner.map(perform, checks))
            elif table.unplayed:
                outcomes = runner.map(perform, _matches(league, secret, table))
                played += _store_outcomes(league, table.purpose, "Playing", len(table.unplayed), outcomes)
            else:
                break
    return played


def play_final(league: League, now: bool, workers: int) -> int:
    """Closes the league to uploads, which freezes the versions."""
    with league.writing() as transaction:
        entrants = transaction.rows("SELECT name, deadline FROM entrants ORDER BY name")
        last = max((deadline_of(transaction, each) or 0 for each in entrants), default=0)
        extended = [
            f"{each['name']} ({in_words(each['deadline'])})"
            for each in entrants
            if (each["deadline"] or 0) > time.time()
        ]
        whose = f" That ends the extensions of {', '.join(extended)}." if extended else ""
        if deadline_of(transaction, None) is None and not now:
            raise ArenaError(
                f"The league has no deadline, so uploads are open. Close them with --now.{whose}"
            )
        if last > time.time() and not now:
            raise ArenaError(
                f"Uploads are open until {in_words(last)}. Wait, or close them with --now.{whose}"
            )
        if extended:
            log.warning(printable(f"Uploads are closed.{whose}"))
        transaction.rows(
            "UPDATE league SET final_begun = 1, deadline = min(coalesce(deadline, ?1), ?1)", time.time()
        )
        transaction.rows("UPDATE entrants SET deadline = min(deadline, ?)", time.time())
    return play_league(league, workers)


def _seed(secret: str, *purpose: object) -> str:
    return f"{derive(secret, *purpose):032x}"


def _matches(league: League, secret: str, table: LeagueTable) -> Iterator[Task]:
    """The unplayed matches, until an upload, a disqualification or the final changes what is to be played.

    A void match is played again on other deals, since its evidence may have shown some of the first.
    """
    with league.reading() as transaction:
        state = transaction.play_state()
        attempt = transaction.value("SELECT count(*) FROM evidence WHERE kind = 'lifted'")
    for key, group in table.unplayed.items():
        with league.reading() as transaction:
            if transaction.play_state() != state:
                return
        folders = {version: table.versions[version]["folder"] for version in group}
        yield Task(key, _seed(secret, key, attempt), folders, hands_for(league, table.purpose))


def _store_outcomes(
    league: League, purpose: str, label: str, count: int, outcomes: Iterator[tuple[Task, Outcome]]
) -> int:
    kept = 0
    with progress(label, count) as advance:
        for task, outcome in outcomes:
            if league.reload_rules():  # nobody should fail under rules that no longer hold
                break
            with league.writing() as transaction:
                _store_verdicts(transaction, task, outcome, f"the {purpose}" if task.hands else task.key)
                if task.hands and not outcome.failed:
                    match = transaction.add("matches", key=task.key, purpose=purpose, played=time.time())
                    for result in outcome.results:
                        transaction.add("results", match=match, **result)
                    transaction.add("match_hands", match=match, content=outcome.hands)
                    for version, content in outcome.sums.items():
                        transaction.add("match_sums", match=match, version=version, content=content)
                    kept += 1
            advance(1)
    return kept


def _store_verdicts(transaction: Transaction, task: Task, outcome: Outcome, during: str) -> None:
    status = DISQUALIFIED if task.hands else FAILED
    outcome.failed = {
        version: _as_uploaded(transaction, version, why) for version, why in outcome.failed.items()
    }
    for row in outcome.evidence:
        row |= {key: _as_uploaded(transaction, row["version"], row[key]) for key in ("summary", "details")}
    ends = [evidence(version, status, why) for version, why in outcome.failed.items()]
    for row in [*outcome.evidence, *ends]:
        faults = transaction.value(
            "SELECT count(*) FROM evidence WHERE version = ? AND kind = 'fault'", row["version"]
        )
        if row["kind"] != "fault" or faults < _MAX_FAULTS_KEPT:
            transaction.add("evidence", noted=time.time(), during=during, **row)
    for version, text in outcome.output.items():
        transaction.rows(
            "UPDATE versions SET output = substr(output || ?, 1, ?) WHERE id = ?", text, _MAX_OUTPUT, version
        )
    judge = "UPDATE versions SET status = ?, verdict = ? WHERE id = ?"
    for version in task.folders:
        if version in outcome.failed:
            transaction.rows(judge, status, outcome.failed[version], version)
        elif not task.hands:
            transaction.rows(judge, GOOD, outcome.verdict, version)
        if outcome.as_python:
            transaction.rows("UPDATE versions SET as_python = 1 WHERE id = ?", version)


def _as_uploaded(transaction: Transaction, version: int, text: str) -> str:
    """A lone file is kept under a name of ours, which its author wouldn't know."""
    name = transaction.value("SELECT file_name FROM versions WHERE id = ?", version)
    kept = stored_name(name)
    return re.sub(rf"(?<![\w.]){re.escape(kept)}\b", lambda _: name, text) if kept else text


def _add_to_history(league: League) -> None:
    with league.writing() as transaction:
        if current_purpose(transaction) != LADDER:
            return
        number = 1 + (transaction.value("SELECT max(update_number) FROM history") or 0)
        for row in LeagueTable(league, transaction).standings():
            transaction.add("history", update_number=number, entrant=row["entrant"], mean=row["mean"])
