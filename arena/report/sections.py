"""The sections that every run with a leaderboard has."""

from collections.abc import Iterator
from dataclasses import astuple
from itertools import groupby

from arena.report import charts
from arena.report.faults import faults_section
from arena.report.hands import hands_section
from arena.report.leaks import leak_sections
from arena.report.page_parts import Section
from arena.report.tables import plain_table, styles_table
from arena.runs.storage.run import StoredRun, game_tables_in

_MAX_ROWS = 1000


def ranked_names(run: StoredRun) -> list[str]:
    return [row["name"] for row in run.rows("leaderboard") if row["mean"] is not None]


def sections_on_play(run: StoredRun, evolved: bool = False) -> Iterator[Section]:
    """What follows the leaderboard."""
    yield from _on_game_tables(run, ranked_names(run))
    if styles := run.rows("styles"):
        about = "How each bot plays, and how long it thinks."
        yield Section("Styles", about, table=styles_table(styles), folded=evolved)
    yield from leak_sections(run)
    hands = hands_section(run, evolved)
    yield faults_section(run, {hand["key"] for hand in hands.replays} if hands else (), evolved)
    yield from filter(None, [hands])


def _on_game_tables(run: StoredRun, names: list[str]) -> Iterator[Section]:
    for name, title, brief, drawing in map(astuple, game_tables_in(run)):
        if not (rows := run.rows(name)):
            continue
        section = Section(name.replace("_", " ").capitalize(), f"{title}.", folded=not brief)
        if len(rows) > _MAX_ROWS:
            section.about += f" These are the first {_MAX_ROWS:,} of {len(rows):,} rows."
        if drawing == ["grid"]:
            for bot, own in groupby(rows[:_MAX_ROWS], key=lambda row: row["name"]):
                section.grids[bot] = plain_table(
                    "", [{key: row[key] for key in row if key != "name"} for row in own]
                )
        else:
            section.table = plain_table(title, rows[:_MAX_ROWS])
            section.chart = charts.lines(rows, drawing[0], drawing[1], names, *drawing) if drawing else None
        if section.chart and len(names) > charts.MAX_LINES:
            section.about += f" The chart has the first {charts.MAX_LINES} of {len(names):,} bots."
        yield section
