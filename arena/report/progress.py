"""Findings on how an evolution went: against its past, against the unbeatable, and its race."""

from collections.abc import Iterator
from functools import partial

from arena.report import charts
from arena.report.findings import Section
from arena.report.tables import TextTable, figure_writer, margin_text, plain_table
from arena.runs.storage.database import Row
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun
from arena.runs.storage.states import PANEL_FIGURES, EvolutionState

_MAX_CONTENDERS = 100
_DWARFS = 5


def verdict(run: StoredRun) -> Iterator[Section]:
    """The champion against the panel. A run from before that was played has none."""
    with open_database(run.folder) as database:
        figures = EvolutionState(database).panel
    if not run.verdict:
        return
    yield Section(parts=[run.verdict], facts={"panel": figures}, verdict=run.verdict)
    about = f"What each wins alone among an opponent's copies, in {run.unit}, with 95% intervals."
    rows = sorted(run.rows("panel"), key=lambda row: row["trained_on"])
    names = [row["opponent"] + (" (trained on)" if row["trained_on"] else "") for row in rows]
    if len(rows) > 1:
        table = panel_table("", "opponent", names, rows)
        yield Section("Against the panel", about, parts=[table], leads=True)


def panel_table(title: str, heading: str, names: list[str], rows: list[Row]) -> TextTable:
    figures = [
        [{key: row[f"{name}_{key}"] for key in ("mean", "low", "high")} for name in PANEL_FIGURES]
        for row in rows
    ]
    figure = figure_writer([each for own in figures for each in own])
    cells = [
        [name, *(f"{figure(each['mean'])} {margin_text(each, figure)}" for each in own)]
        for name, own in zip(names, figures, strict=True)
    ]
    return TextTable(title, [heading, *PANEL_FIGURES], cells, (0,))


def progress(run: StoredRun) -> Iterator[Section]:
    """A run from before these were measured has none."""
    with open_database(run.folder) as database:
        words = EvolutionState(database).measured
    if curve := run.rows("curve"):
        about = f"Saved pools and leaders against {words['against']}, with 95% intervals."
        if run.verdict:  # otherwise the conclusion is the page's headline
            about += f" {run.conclusion}"
        yield Section("Progress", about, chart=lambda: charts.progress(curve, words["unit"]))
        yield from _close_up(curve, words["unit"])
    if grid := run.rows("grid"):
        about = (
            f"What each evening's leader wins at a table of each evening's pool, in {run.unit}. Steady "
            "progress is green below the diagonal and red above it. Red below it is a loss to the past, and "
            "stripes are a cycle. Cells that luck could explain have no colour."
        )
        table, chart = plain_table("", grid), partial(charts.past_grid, grid)
        yield Section("Leaders against pools", about, page_parts=[table], folded=True, chart=chart)
    if distance := run.rows("distance"):
        about = f"What each saved leader loses to {words['opponent']}. Lower is better."
        chart = partial(charts.band, distance, "mean", run.unit, 200, True)
        yield Section("Distance from a solution", about, chart=chart)


def _close_up(curve: list[Row], unit: str) -> Iterator[Section]:
    """The first pools may be so bad that the rest look level."""

    def span(rows: list[Row]) -> float:
        return max(row["pool_high"] for row in rows) - min(row["pool_low"] for row in rows)

    for start in range(1, len(curve) // 2):
        later = curve[start:]
        if span(curve) > _DWARFS * span(later):
            about = f"The same from evening {later[0]['evening']:,}, enlarged."
            yield Section("Later progress", about, chart=partial(charts.progress, later, unit))
            return


def race_table(rows: list[Row]) -> TextTable:
    shown = [row | {key: row[f"gap_{key}"] for key in ("mean", "high")} for row in rows[:_MAX_CONTENDERS]]
    figure = figure_writer(shown)
    cells = [
        [row["name"], row["result"], f"{row['hands']:,}", figure(row["mean"]), margin_text(row, figure)]
        for row in shown
    ]
    headings = ["genome", "in the race", "hands", "gap to the leader", "margin"]
    title = "The race"
    if len(rows) > _MAX_CONTENDERS:
        title += f", for the first {_MAX_CONTENDERS} of {len(rows):,}"
    return TextTable(title, headings, cells, (0, 1))
