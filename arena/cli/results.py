"""The commands that read a run."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

import arena
from arena.cli.options import JsonOption, RunArgument, print_json
from arena.errors import ArenaError


class Format(StrEnum):
    """The ways to print a run's table."""

    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    MARKDOWN = "markdown"


def leaderboard(
    run: RunArgument,
    form: Annotated[Format, Option("--format", case_sensitive=False, help="How to print it.")] = Format.TABLE,
    table: Annotated[
        str, Option("--table", help="Prints only this table, by default as CSV: styles, pairs, history...")
    ] = "leaderboard",
    as_json: JsonOption = False,
) -> None:
    """Shows a run's results."""
    from arena.report import drawing, summary
    from arena.report.tables import plain_table
    from arena.runs.storage.files import as_csv

    opened, whole = _finished(run), table == "leaderboard"
    if as_json or form is Format.JSON:
        print_json(summary.as_json(opened) if whole else summary.table_as_json(opened, table))
    elif form is Format.MARKDOWN and not whole:
        rows = opened.rows(table)
        print(drawing.as_markdown([plain_table(table, rows) if rows else f"{table} has no rows."]), end="")
    elif form is Format.CSV or not whole:
        print(as_csv(opened.rows(table)), end="")
    elif form is Format.MARKDOWN:
        print(drawing.as_markdown(summary.summarise(opened, brief=False)), end="")
    else:
        drawing.print_parts(summary.summarise(opened, brief=False))


def report(run: RunArgument) -> None:
    """Writes a run's report.html again, and prints where it is."""
    from arena.report.page import write_report

    print(write_report(_finished(run)))


def _finished(folder: Path) -> "arena.Run":
    run = arena.open_run(folder)
    if not run.finished:
        raise ArenaError(
            f"{folder} hasn't finished. If it isn't still running, go on with: arena resume {folder}"
        )
    return run
