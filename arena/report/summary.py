"""What several kinds of run print: which rows, their first faults, and where they are saved."""

import os
import shlex
from collections.abc import Iterator

from arena.report.findings import Section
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


def closing(run: StoredRun) -> Section:
    speed = f" ({run.hands / run.play_seconds:,.0f} a second)" if run.play_seconds else ""
    return Section(parts=[f"{run.hands:,} hands in {run.play_seconds:.2f} s{speed}.", saved_in(run)])


def saved_in(run: StoredRun, bot: str = "") -> str:
    """`bot` says what its champion is, where that isn't a genome."""
    champion = f"champion.yaml plays the {bot}, and " if bot else ""
    return f"Saved in {short_path(run)}, where {champion}report.html has the charts."


def first_faults(run: StoredRun) -> Section:
    first: dict[str, Row] = {}
    for fault in run.rows("faults"):
        first.setdefault(fault["kind"], fault)
    return Section(parts=[fault_text(run, fault) for fault in list(first.values())[:_FAULTS_SHOWN]])


def fault_text(run: StoredRun, fault: Row) -> str:
    heading = f"Fault: {fault_heading(fault)}"
    number = fault["number"] or fault["recorded_as"]
    replay = number and f"See the hand: arena replay {shlex.quote(short_path(run))} --hand {number}"
    details = "\n".join(filter(None, [fault["spot"], fault["traceback"], replay]))
    return "\n  ".join([heading, *details.splitlines()])


def short_path(run: StoredRun) -> str:
    return os.path.relpath(run.folder) if run.folder.is_relative_to(os.getcwd()) else str(run.folder)  # noqa: PTH109
