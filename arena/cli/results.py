"""The commands that read a run."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

import arena
from arena.cli.options import JsonOption, RunArgument, print_json, print_parts, print_result
from arena.errors import ArenaError


class Format(StrEnum):
    """The ways to print a run's table."""

    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    MARKDOWN = "markdown"
    LATEX = "latex"


class ReportFormat(StrEnum):
    """The ways to save a run's report."""

    HTML = "html"
    SVG = "svg"
    PDF = "pdf"
    LATEX = "latex"


def leaderboard(
    run: RunArgument,
    form: Annotated[
        Format, Option("--format", case_sensitive=False, help="Prints a table, csv, json, markdown or latex.")
    ] = Format.TABLE,
    table: Annotated[
        str, Option("--table", help="Prints only this table, by default as CSV: styles, pairs, history...")
    ] = "leaderboard",
    as_json: JsonOption = False,
) -> None:
    """Shows a run's results."""
    from arena.kinds import reporting
    from arena.report import drawing
    from arena.report.latex import as_latex
    from arena.report.tables import plain_table
    from arena.runs.storage.files import as_csv

    opened, whole = _finished(run), table == "leaderboard"
    markup = {Format.MARKDOWN: drawing.as_markdown, Format.LATEX: as_latex}.get(form)
    if as_json or form is Format.JSON:
        about = {"run": str(opened.folder), "played": opened.played, "unit": opened.unit}
        print_json(reporting.as_json(opened) if whole else about | {table: opened.rows(table)})
    elif markup and not whole:
        rows = opened.rows(table)
        print(markup([plain_table(table, rows) if rows else f"{table} has no rows."]), end="")
    elif form is Format.CSV and whole and not opened.rows(table):
        filled = ", ".join(name for name in opened.tables if opened.rows(name))
        raise ArenaError(f"This run has no leaderboard. Name one of its tables with --table: {filled}.")
    elif form is Format.CSV or not whole:
        print(as_csv(opened.rows(table)), end="")
    elif markup:
        print(markup(reporting.summarise(opened, brief=False)), end="")
    else:
        print_parts(reporting.summarise(opened, brief=False))


def report(
    run: RunArgument,
    forms: Annotated[
        list[ReportFormat] | None,
        Option(
            "--format",
            case_sensitive=False,
            help="svg or pdf saves each chart in the run's figures/, and latex each table. May be repeated.",
        ),
    ] = None,
) -> None:
    """Writes a run's report.html again, or its charts and tables as files, and prints where they are."""
    from arena.kinds.reporting import save_figures, write_report

    opened = _finished(run)
    files = []
    for form in dict.fromkeys(forms or [ReportFormat.HTML]):
        files += [write_report(opened)] if form is ReportFormat.HTML else save_figures(opened, form)
    print(*files, sep="\n")  # after all are saved, since a closed pipe would end the command


def dynamics(
    run: RunArgument,
    generations: Annotated[int, Option("--generations", help="Generations to follow, up to 10,000.")] = 500,
    population: Annotated[
        int, Option("--population", help="The Moran process's population, up to 1,000.")
    ] = 100,
    selection: Annotated[
        float, Option("--selection", help="How strongly results decide who breeds, from 0 to 10.")
    ] = 1.0,
    start: Annotated[
        list[str] | None,
        Option(
            "--start",
            metavar="BOT=WEIGHT",
            help="A bot's starting weight. Give it once for each, up to 50. By default all start equal.",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Shows which bots would spread, if they bred by their head-to-head results."""
    from arena.report import summary
    from arena.report.dynamics import dynamics_sections
    from arena.report.findings import for_terminal

    weights = dict(map(_weighted, start)) if start else None
    done = arena.dynamics(
        run, generations=generations, population=population, selection=selection, start=weights
    )
    facts = {"run": str(done.folder)} | {name: done.rows(name) for name in ("dynamics", "fixation")}
    print_result(as_json, facts, [*for_terminal(dynamics_sections(done)), summary.saved_in(done)])


def _weighted(assignment: str) -> tuple[str, float]:
    name, _, weight = assignment.rpartition("=")
    try:
        return name, float(weight)
    except ValueError:
        raise ArenaError(
            f"--start should be a bot and its weight, as in caller=1, not {assignment!r}."
        ) from None


def _finished(folder: Path) -> "arena.Run":
    from arena.kinds.kind import unfinished

    run = arena.open_run(folder)
    if not run.finished:
        raise unfinished(folder)
    return run
