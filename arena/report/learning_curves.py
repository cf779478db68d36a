"""Findings on whether the bots that adapt win more as a sitting goes on."""

from collections.abc import Iterator
from functools import partial

from arena.report import charts
from arena.report.findings import Section
from arena.report.tables import TextTable, figure_writer, margin_text
from arena.runs.storage.database import Row
from arena.runs.storage.run import StoredRun

_VERDICTS = {"better": "wins more late", "worse": "wins less late", "unclear": "no clear change"}


def does_it_learn(run: StoredRun) -> Iterator[Section]:
    changes, curves = run.rows("learning"), run.rows("learning_curves")
    if not changes:
        return
    hands = changes[0]["sitting_hands"]
    about = (
        f"What each bot that remembers or reads records won as its sittings went on, in {run.unit}, with 95% "
        "intervals. A change may also come from the opponents' play, or from stacks that carry over."
    )
    yield Section(
        "Does it learn?",
        about,
        parts=[_table(changes, f"Does it learn? Winnings within sittings of {hands:,} hands")],
        small_charts=partial(_charts, curves, run.unit),
        json_tables=["learning", "learning_curves"],
    )


def _table(rows: list[Row], title: str) -> TextTable:
    figure = figure_writer(rows)
    cells = [
        [
            row["name"],
            *(
                f"{figure(row[f'{part}mean'])} {margin_text(row, figure, part)}"
                for part in ("early_", "late_", "")
            ),
            _VERDICTS[row["verdict"]],
        ]
        for row in rows
    ]
    return TextTable(title, ["bot", "first tenth", "second half", "change", "verdict"], cells, (0, 4))


def _charts(curves: list[Row], unit: str) -> dict[str, charts.Spec]:
    by_name: dict[str, list[Row]] = {}
    for row in curves:
        middle = (row["first_hand"] + row["last_hand"]) / 2
        by_name.setdefault(row["name"], []).append(row | {"hand": middle})
    return {name: charts.band(rows, "mean", unit, 170, True, along="hand") for name, rows in by_name.items()}
