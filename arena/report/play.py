"""Findings on how the bots played: their styles, the game's own tables, their faults and their hands."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from arena.report import charts
from arena.report.faults import faults_section
from arena.report.findings import Finding
from arena.report.hands import hands_section
from arena.report.page_parts import Section
from arena.report.results import ranked_names
from arena.report.summary import first_faults
from arena.report.tables import TextTable, plain_table, styles_table
from arena.runs.storage.database import Row
from arena.runs.storage.run import StoredRun, game_tables_in
from arena.runs.storage.states import GameTable

_MAX_ROWS = 1000


def styles(run: StoredRun, shown: list[Row], folded: bool = False) -> Finding:
    rows, names = run.rows("styles"), {row["name"] for row in shown}
    about = "How each bot plays, and how long it thinks."
    return Finding(
        [styles_table([row for row in rows if row["name"] in names])],
        sections=[Section("Styles", about, table=styles_table(rows), folded=folded)] if rows else [],
    )


def game_tables(run: StoredRun, shown: list[Row], brief: bool) -> Iterator[Finding]:
    is_cut = len(shown) < len(run.rows("leaderboard"))
    for table in game_tables_in(run):
        rows, parts = run.rows(table.name), []
        if rows and (table.brief or not brief) and table.drawing != ["grid"]:
            parts.append(plain_table(table.title, rows[: len(shown)] if is_cut else rows))
        yield Finding(parts, sections=_on_game_table(run, table, rows), tables=[table.name])


def faults_and_hands(run: StoredRun, evolved: bool = False) -> Finding:
    """They go together, since a fault links to its hand in the viewer."""

    def sections() -> Iterator[Section]:
        hands = hands_section(run, evolved)
        yield faults_section(run, {hand["key"] for hand in hands.replays} if hands else (), evolved)
        if hands:
            yield hands

    return Finding(first_faults(run), sections=sections())


def grids_by_name(rows: Sequence[Row]) -> dict[str, TextTable]:
    return {
        name: plain_table("", [{key: row[key] for key in row if key != "name"} for row in own])
        for name, own in groupby(rows, key=lambda row: row["name"])
    }


def _on_game_table(run: StoredRun, table: GameTable, rows: list[Row]) -> Iterator[Section]:
    if not rows:
        return
    names, drawing = ranked_names(run), table.drawing
    section = Section(table.name.replace("_", " ").capitalize(), f"{table.title}.", folded=not table.brief)
    if len(rows) > _MAX_ROWS:
        section.about += f" These are the first {_MAX_ROWS:,} of {len(rows):,} rows."
    if drawing == ["grid"]:
        section.grids = grids_by_name(rows[:_MAX_ROWS])
    else:
        section.table = plain_table(table.title, rows[:_MAX_ROWS])
        section.chart = charts.lines(rows, drawing[0], drawing[1], names, *drawing) if drawing else None
    if section.chart and len(names) > charts.MAX_LINES:
        section.about += f" The chart has the first {charts.MAX_LINES} of {len(names):,} bots."
    yield section
