"""What the web app's pages show. Nothing here reads a seed, or another entrant's source, genes or log."""

import json
import time
from typing import Any

from arena.config.yaml_text import dump_yaml
from arena.league.entrants import deadline_of, in_words
from arena.league.grading import evidence_rows, latest_table
from arena.league.standings import LeagueTable
from arena.league.store import FINAL, WAITING, League
from arena.report import charts
from arena.report.page_parts import Section
from arena.report.replays import replay_of
from arena.report.tables import figure_writer, margin_text
from arena.runs.storage.database import Row

Page = dict[str, Any]

_CHARTED = 20
_EVIDENCE_SHOWN = 30


def standings_page(league: League) -> Page:
    with league.reading() as transaction:
        purpose, table = latest_table(league, transaction)
        rows = table.standings()
        leaders = [row["name"] for row in rows[:_CHARTED]]
        pairs = table.meetings([version for version, row in table.versions.items() if row["name"] in leaders])
        history = transaction.rows(
            """SELECT name, update_number AS "update", mean FROM history
            JOIN entrants ON entrants.id = entrant
            WHERE update_number > (SELECT max(update_number) FROM history) - ?""",
            charts.MAX_POINTS,
        )
        waiting = transaction.value("SELECT count(*) FROM versions WHERE status = ?", WAITING)
        deadline = deadline_of(transaction, None)
    sections, unit = [], league.rules.unit
    if pairs:
        about = "What each row won against each column."
        sections.append(Section("Head to head", about, charts.heat_map(pairs, leaders)))
    if len({row["update"] for row in history}) > 1:
        chart = charts.lines(history, "update", "mean", leaders, "update", unit)
        sections.append(Section("History", "The leaders' scores after each round of new entries.", chart))
    return {
        "heading": "Final standings" if purpose == FINAL else "Standings",
        "rows": _with_figures(rows),
        "chart": charts.intervals(rows[:_CHARTED], unit) if rows else None,
        "sections": sections,
        "charted": _CHARTED,
        "rules": dump_yaml(
            league.rules.public | {"league": league.rules.options.model_dump(exclude={"title"})}
        ),
        "closed": bool(deadline and deadline < time.time()),
        "to_do": {"uploads to check": waiting, "matches to play": len(table.unplayed)},
        "deadline": deadline and in_words(deadline),
    }


def entrant_page(league: League, entrant: int) -> Page | None:
    with league.reading() as transaction:
        if (name := transaction.value("SELECT name FROM entrants WHERE id = ?", entrant)) is None:
            return None
        return {"name": name, **_results(latest_table(league, transaction)[1], entrant)}


def own_page(league: League, entrant: Row) -> Page:
    with league.reading() as transaction:
        table = latest_table(league, transaction)[1]
        versions = transaction.rows(
            "SELECT * FROM versions WHERE entrant = ? ORDER BY id DESC", entrant["id"]
        )
        evidence = evidence_rows(transaction, entrant["name"])[::-1][:_EVIDENCE_SHOWN]
        deadline, results = deadline_of(transaction, entrant), _results(table, entrant["id"])
        own = {
            row["match"]
            for row in transaction.rows(
                "SELECT match FROM results JOIN versions ON versions.id = version WHERE entrant = ?",
                entrant["id"],
            )
        }
    shown = ("number", "status", "verdict", "file_name", "sha256", "output")
    return {
        "versions": [
            {key: row[key] for key in shown}
            | {"received": in_words(row["received"]), "in_play": row["id"] in table.versions}
            for row in versions
        ],
        "evidence": evidence,
        "deadline": deadline and in_words(deadline),
        "solo_match": None if results["meetings"] else max(own & table.matches, default=None),
        **results,
    }


def match_page(league: League, entrant: Row, match: int) -> Page | None:
    """Only for one who played in it, and with only the cards that were shown to his bot."""
    with league.reading() as transaction:
        seated = transaction.rows(
            """SELECT DISTINCT version, entrant, name FROM results JOIN versions ON versions.id = version
            JOIN entrants ON entrants.id = entrant WHERE match = ?""",
            match,
        )
        hands = transaction.rows("SELECT kind, hand FROM replays WHERE match = ?", match)
    if entrant["id"] not in [row["entrant"] for row in seated]:
        return None
    names, replays = {str(row["version"]): row["name"] for row in seated}, []
    for row in hands:
        fields = json.loads(row["hand"])
        fields["players"] = [names[version] for version in fields["players"]]
        if entrant["name"] in fields["players"]:
            replays.append(replay_of(row | {"hand": json.dumps(fields)}, seen_by=entrant["name"]))
    about = (
        "Cards that your bot wasn't shown stay face down."
        if replays
        else "You were in none of the hands that were kept."
    )
    return {
        "section": Section(
            " v ".join(names.values()) if len(names) == 2 else "Replays", about, replays=replays
        )
    }


def _results(table: LeagueTable, entrant: int) -> Page:
    own = [version for version, row in table.versions.items() if row["entrant"] == entrant]
    standing = [row for row in _with_figures(table.standings()) if row["entrant"] == entrant]
    return {
        "standing": next(iter(standing), None),
        "meetings": _with_figures(sorted(table.meetings(own), key=lambda row: row["mean"])),
    }


def _with_figures(rows: list[Row]) -> list[Row]:
    figure = figure_writer(rows)
    return [
        row | {"score": figure(row["mean"]), "margin": margin_text(row, figure, unknown="")} for row in rows
    ]
