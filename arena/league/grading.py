"""A row for everyone on the roster, for a grade book, and the evidence behind each."""

import json
from pathlib import Path

import xlsxwriter

from arena.errors import ArenaError
from arena.league.entrants import entrant_named, in_words
from arena.league.standings import LeagueTable
from arena.league.store import GOOD, League, Transaction
from arena.runs.storage.database import Row
from arena.runs.storage.files import as_csv

_SCORES = ("rank", "best_rank", "worst_rank", "mean", "low", "high", "hands", "faults")


def grade_rows(league: League) -> list[Row]:
    with league.reading() as transaction:
        table = LeagueTable(league, transaction)
        scores = {row["entrant"]: row for row in table.standings()}
        entrants = transaction.rows("SELECT * FROM entrants")
        versions = transaction.rows("SELECT * FROM versions ORDER BY id")
    unfinished = {
        table.versions[version]["entrant"] for group in table.unplayed.values() for version in group
    }
    columns = list(dict.fromkeys(key for entrant in entrants for key in json.loads(entrant["roster"])))
    rows = []
    for entrant in entrants:
        own = [version for version in versions if version["entrant"] == entrant["id"]]
        counted = next(
            (version for version in reversed(own) if version["status"] == GOOD), own[-1] if own else {}
        )
        score, status = scores.get(entrant["id"], {}), counted.get("status", "no submission")
        if status == GOOD:
            status = "unplayed" if not score else "provisional" if entrant["id"] in unfinished else "ranked"
        row = {"name": entrant["name"], "status": status, "version": counted.get("number")}
        row |= {key: score.get(key) for key in _SCORES}
        row["unit"], row["from"] = league.rules.unit, table.purpose
        row["received"] = in_words(counted["received"]) if counted else None
        row["sha256"], row["note"] = counted.get("sha256"), ""
        if own and (own[-1]["status"] != GOOD or own[-1]["as_python"]):
            row["note"] = f"Version {own[-1]['number']}: {own[-1]['verdict'] or own[-1]['status']}"
        given = json.loads(entrant["roster"])
        rows.append(row | {f"roster {key}" if key in row else key: given.get(key) for key in columns})
    return rows


def write_sheet(rows: list[Row], file: Path) -> None:
    """As xlsx or CSV, by the file's name. Text stays text in both."""
    if file.exists():
        raise ArenaError(f"{file} already exists, and is left as it is.")
    if file.suffix.lower() not in (".csv", ".xlsx"):
        raise ArenaError(f"{file} should end in .csv or .xlsx.")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.touch(0o600, exist_ok=False)  # it holds tokens, or grades
    if file.suffix.lower() == ".csv":
        file.write_text(as_csv(rows), encoding="utf-8-sig", newline="")  # the mark tells Excel the encoding
        return
    with (
        file.open("wb") as stream,
        xlsxwriter.Workbook(stream, {"strings_to_formulas": False, "strings_to_urls": False}) as book,
    ):
        sheet = book.add_worksheet()
        for number, cells in enumerate([list(rows[0]) if rows else [], *(row.values() for row in rows)]):
            for column, cell in enumerate(cells):
                (sheet.write_string if isinstance(cell, str) else sheet.write)(number, column, cell)
        sheet.freeze_panes(1, 1)
        sheet.autofit()


def evidence_rows(transaction: Transaction, name: str | None) -> list[Row]:
    rows = transaction.rows(
        """SELECT name, number AS version, noted, during, kind, summary, details FROM evidence
        JOIN versions ON versions.id = evidence.version JOIN entrants ON entrants.id = entrant
        WHERE ?1 IS NULL OR entrant = ?1 ORDER BY evidence.id""",
        name and entrant_named(transaction, name)["id"],
    )
    return [row | {"noted": in_words(row["noted"])} for row in rows]
