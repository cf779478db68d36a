"""Writes a learned table's files."""

import re
from collections.abc import Iterable
from pathlib import Path

from arena.games.blackjack.charts.chart import plain_rows
from arena.learning.blackjack.drawing import as_workbook
from arena.learning.blackjack.learned import Learned
from arena.runs.storage.files import as_csv, write_whole

_ENDINGS = {"csv": ".csv", "xlsx": ".xlsx", "values": "-values.csv"}


def summary(learned: Learned) -> str:
    edge, high = learned.edge["edge"] or 0, learned.edge["high"] or 0
    return f"Learned from {learned.rounds:,} rounds. The player's edge is {edge:+.3f}% ±{high - edge:.3f}."


def file_stems(variants: Iterable[str]) -> list[str]:
    """How each variant's files are named. No two have a file in common, even where case is ignored."""
    stems: list[str] = []
    taken: set[str] = set()
    for variant in variants:
        stem = re.sub(r"\W+", "-", variant).strip("-")[:80] or "table"
        while taken & {stem.lower(), f"{stem.lower()}-values"}:
            stem += "-2"
        taken |= {stem.lower(), f"{stem.lower()}-values"}
        stems.append(stem)
    return stems


def save_table(learned: Learned, folder: Path, name: str = "table") -> dict[str, str]:
    """Returns the name of each file."""
    files = {kind: folder / f"{name}{end}" for kind, end in _ENDINGS.items()}
    # A spreadsheet shows a lone hyphen as it is, so the chart needs no guard against formulas.
    write_whole(files["csv"], as_csv(plain_rows(learned.chart)).replace("'-", "-"))
    write_whole(files["values"], as_csv(learned.values))
    files["xlsx"].write_bytes(
        as_workbook(learned.chart, learned.values, [str(learned.rules), summary(learned)])
    )
    return {kind: file.name for kind, file in files.items()}
