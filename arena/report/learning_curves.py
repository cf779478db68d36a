"""Findings on whether the bots that adapt win more as a sitting goes on."""

from collections.abc import Iterator
from functools import partial

from arena.report import charts
from arena.report.findings import Section
from arena.report.tables import TextTable, figure_writer, margin_text
from arena.runs.storage.database import Row
from arena.runs.storage.run import StoredRun

_VERDICTS = {"better": "wins more late", "worse": "wins less late", "unclear": "no clear change"}
_CAUTION = (
    "A change may come from the bot's learning, or from opponents who learn or change. "
    "To tell which, compare it with a copy that doesn't adapt."
)


def does_it_learn(run: StoredRun) -> Iterator[Section]:
    changes, curves = run.rows("learning"), run.rows("learning_curves")
    if not changes:
        return
    hands = changes[0]["sitting_hands"]
    title, names = f"Winnings within sittings of {hands:,} hands", [row["name"] for row in changes]
    yield Section(
        "Does it learn?",
        f"What each bot that remembers or reads records won as its sittings went on, in {run.unit}.",
        parts=[_table(changes, f"Does it learn? {title}"), _CAUTION],
        chart=partial(charts.learning_curves, curves, names, run.unit),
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
