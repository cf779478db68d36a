"""Findings on how an evolution went: against its past, against the unbeatable, and its race."""

from collections.abc import Iterator

from arena.report import charts
from arena.report.findings import Finding
from arena.report.page_parts import Section
from arena.report.tables import TextTable, figure_writer, margin_text, plain_table, printable
from arena.runs.storage.database import Row
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun
from arena.runs.storage.states import EvolutionState

_MAX_CONTENDERS = 100
_DWARFS = 5


def progress(run: StoredRun) -> Finding:
    lines = [run.conclusion] if run.conclusion else []
    return Finding(lines, sections=_on_progress(run), facts={"conclusion": run.conclusion}, leads=True)


def _on_progress(run: StoredRun) -> Iterator[Section]:
    """A run from before these were measured has none."""
    with open_database(run.folder) as database:
        words = EvolutionState(database).measured
    if curve := run.rows("curve"):
        about = f"Saved pools and leaders against {words['against']}, with 95% intervals."
        chart = charts.progress(curve, words["unit"])
        yield Section("Progress", about, chart)
        yield from _close_up(curve, words["unit"])
    if grid := run.rows("grid"):
        about = (
            f"What each evening's leader wins at a table of each evening's pool, in {run.unit}. Steady "
            "progress is green below the diagonal and red above it. Red below it is a loss to the past, and "
            "stripes are a cycle. Cells that luck could explain have no colour."
        )
        table = plain_table("", grid)
        yield Section("Leaders against pools", about, charts.past_grid(grid), table=table, folded=True)
    if distance := run.rows("distance"):
        about = f"What each saved leader loses to {words['opponent']}. Lower is better."
        yield Section("Distance from a solution", about, charts.band(distance, "mean", run.unit, 200, True))


def _close_up(curve: list[Row], unit: str) -> Iterator[Section]:
    """The first pools may be so bad that the rest look level."""

    def span(rows: list[Row]) -> float:
        return max(row["pool_high"] for row in rows) - min(row["pool_low"] for row in rows)

    for start in range(1, len(curve) // 2):
        later = curve[start:]
        if span(curve) > _DWARFS * span(later):
            about = f"The same from evening {later[0]['evening']:,}, enlarged."
            yield Section("Later progress", about, charts.progress(later, unit))
            return


def race_table(rows: list[Row]) -> TextTable | None:
    shown = [row | {key: row[f"gap_{key}"] for key in ("mean", "high")} for row in rows[:_MAX_CONTENDERS]]
    figure = figure_writer(shown)
    cells = [
        [
            printable(row["name"]),
            row["result"],
            f"{row['hands']:,}",
            figure(row["mean"]),
            margin_text(row, figure),
        ]
        for row in shown
    ]
    headings = ["genome", "in the race", "hands", "gap to the leader", "margin"]
    title = "The race"
    if len(rows) > _MAX_CONTENDERS:
        title += f", for the first {_MAX_CONTENDERS} of {len(rows):,}"
    return TextTable(title, headings, cells, (0, 1)) if cells else None
