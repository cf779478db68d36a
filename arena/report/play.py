"""Findings on how the bots played: their styles, the game's own tables, their faults and their hands."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from arena.report import charts
from arena.report.faults import faults_section
from arena.report.findings import MOST_ROWS, Section, on_the_cut
from arena.report.hands import hands_to_view, replay_of
from arena.report.page_parts import Grid
from arena.report.results import ranked_names
from arena.report.summary import first_faults
from arena.report.tables import plain_table, styles_table
from arena.runs.storage.database import Row
from arena.runs.storage.run import StoredRun, game_tables_in


def styles(run: StoredRun, shown: list[Row], folded: bool = False) -> Iterator[Section]:
    names = {row["name"] for row in shown}
    if rows := [row for row in run.rows("styles") if row["name"] in names]:
        about = "How each bot plays, and how long it thinks."
        yield Section("Styles", about, parts=[styles_table(rows)], folded=folded)


def game_tables(run: StoredRun, shown: list[Row], brief: bool) -> Iterator[Section]:
    names, is_cut = ranked_names(run), len(shown) < len(run.rows("leaderboard"))
    for table in game_tables_in(run):
        yield Section(json_tables=[table.name])
        rows, drawing = run.rows(table.name), table.drawing
        if not rows or (brief and not table.brief):
            continue
        title, about = table.name.replace("_", " ").capitalize(), f"{table.title}.{on_the_cut(len(rows))}"
        if drawing == ["grid"]:
            yield Section(title, about, page_parts=grids_by_name(rows[:MOST_ROWS]))
            continue
        parts = [plain_table(table.title, rows[: len(shown)] if is_cut else rows)]
        chart = partial(charts.lines, rows, drawing[0], drawing[1], names, *drawing) if drawing else None
        if chart and len(names) > charts.MAX_LINES:
            about += f" The chart has the first {charts.MAX_LINES} of {len(names):,} bots."
        yield Section(title, about, parts=parts, folded=not table.brief, most_rows=MOST_ROWS, chart=chart)


def faults_and_hands(run: StoredRun, evolved: bool = False) -> Iterator[Section]:
    """They go together, since a fault links to its hand in the viewer."""
    hands, about = hands_to_view(run, evolved)
    yield first_faults(run)
    yield faults_section(run, {row.get("key", "") for row in hands}, evolved)
    if hands:
        yield Section("Hands", about, replays=lambda: list(map(replay_of, hands)))


def grids_by_name(rows: Sequence[Row]) -> list[Grid]:
    tables = (
        plain_table(name, [{key: row[key] for key in row if key != "name"} for row in own])
        for name, own in groupby(rows, key=lambda row: row["name"])
    )
    return [Grid(**vars(table)) for table in tables]
