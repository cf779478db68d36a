"""Writes a learned table's files."""

import re
from pathlib import Path

from arena.games.blackjack.charts.chart import plain_rows
from arena.learning.blackjack.drawing import as_workbook
from arena.learning.blackjack.learned import Learned
from arena.runs.storage.files import as_csv, write_whole

_ENDINGS = {"csv": ".csv", "xlsx": ".xlsx", "values": "-values.csv"}


def summary(learned: Learned) -> str:
    edge, high = learned.edge["edge"] or 0, learned.edge["high"] or 0
    return f"Learned from {learned.rounds:,} rounds. The player's edge is {edge:+.3f}% ±{high - edge:.3f}."


def save_table(learned: Learned, folder: Path, variant: str | None = None) -> dict[str, str]:
    """Returns the path of each file. A variant's files are named for it."""
    name = re.sub(r"\W+", "-", variant or "").strip("-")[:80] or "table"
    while (folder / f"{name}.csv").exists() or (folder / f"{name}-values.csv").exists():
        name += "-2"
    files = {kind: folder / f"{name}{end}" for kind, end in _ENDINGS.items()}
    # A spreadsheet shows a lone hyphen as it is, so the chart needs no guard against formulas.
    write_whole(files["csv"], as_csv(plain_rows(learned.chart)).replace("'-", "-"))
    write_whole(files["values"], as_csv(learned.values))
    files["xlsx"].write_bytes(
        as_workbook(learned.chart, learned.values, [str(learned.rules), summary(learned)])
    )
    return {kind: str(file.resolve()) for kind, file in files.items()}
