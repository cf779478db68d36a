"""What several kinds of run print: which rows, their first faults, and where they are saved."""

import os
import shlex
from collections.abc import Iterator
from typing import Any

from arena.report.findings import Finding
from arena.report.tables import (
    printable,
)
from arena.runs.faults import fault_heading
from arena.runs.storage.database import Row
from arena.runs.storage.run import StoredRun

BRIEF_ROWS = 12
_FAULTS_SHOWN = 3


def rows_to_show(run: StoredRun, brief: bool) -> list[Row]:
    """A brief summary shows only the top of a long leaderboard, with the champion."""
    rows = run.rows("leaderboard")
    champion = run.champion["name"] if run.champion else None
    if not brief or len(rows) <= BRIEF_ROWS * (1 if champion else 3):
        return rows
    return [row for row in rows if (row["rank"] or 0) <= BRIEF_ROWS or row["name"] == champion]


def on_the_rest(run: StoredRun, shown: list[Row]) -> Iterator[str]:
    more = len(run.rows("leaderboard")) - len(shown)
    if more:
        yield f"{more} more: arena leaderboard {short_path(run)}"


def closing(run: StoredRun) -> Finding:
    speed = f" ({run.hands / run.play_seconds:,.0f} a second)" if run.play_seconds else ""
    saved = f"Saved in {short_path(run)}, where report.html has the charts."
    return Finding([f"{run.hands:,} hands in {run.play_seconds:.2f} s{speed}.", saved])


def saved_bot(run: StoredRun, what: str) -> Finding:
    """For a run whose champion isn't a genome."""
    saved = (
        f"Saved in {short_path(run)}, where champion.yaml plays the {what}, and report.html has the charts."
    )
    return Finding([saved])


def first_faults(run: StoredRun) -> Iterator[str]:
    first: dict[str, Any] = {}
    for fault in run.rows("faults"):
        first.setdefault(fault["kind"], fault)
    yield from (fault_text(run, fault) for fault in list(first.values())[:_FAULTS_SHOWN])


def fault_text(run: StoredRun, fault: Row) -> str:
    heading = f"Fault: {fault_heading(fault)}"
    number = fault["number"] or fault["recorded_as"]
    replay = number and f"See the hand: arena replay {shlex.quote(short_path(run))} --hand {number}"
    details = "\n".join(filter(None, [fault["spot"], fault["traceback"], replay]))
    return printable("\n  ".join([heading, *details.splitlines()]))


def short_path(run: StoredRun) -> str:
    return os.path.relpath(run.folder) if run.folder.is_relative_to(os.getcwd()) else str(run.folder)  # noqa: PTH109


def table_as_json(run: StoredRun, name: str) -> dict[str, Any]:
    return {"run": str(run.folder), "played": run.played, "unit": run.unit, name: run.rows(name)}
