"""Reads a decision table from a CSV file or a workbook, as people and their spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from arena.config.text import decode
from arena.config.yaml_text import MAX_BYTES
from arena.errors import ArenaError
from arena.games.blackjack.charts import COLUMNS, ROWS, Chart, read_code, rows_named
from arena.games.blackjack.naming import CARD_VALUES, read_value

Grid = list[list[str]]
_MAX_ROWS, _MAX_COLUMNS = 1000, 100
_SECTION = re.compile(r"\b(hard|soft|pair|split)", re.IGNORECASE)


def read_chart_file(file: Path) -> Chart:
    """Every row must be there, so that a misread label can't go unnoticed."""
    try:
        if file.stat().st_size > MAX_BYTES:
            raise ArenaError(f"{file} is larger than the {MAX_BYTES // 10**6} MB allowed for a table.")
        content = file.read_bytes()
    except OSError as error:
        raise ArenaError(f"Can't read the table {file}: {error.strerror}.") from None
    try:
        grids = _sheets(content) if content.startswith(b"PK") else _text_grids(decode(content))
        grid = next((grid for grid in grids if any(map(_columns_headed_by, grid))), None)
        if grid is None:
            raise ValueError("no row heads the columns with the up-cards 2 to 10 and A")
        return _read_grid(grid)
    except (ValueError, csv.Error) as problem:
        raise ArenaError(f"{file}: {problem}.") from None


def _sheets(content: bytes) -> list[Grid]:
    import openpyxl

    try:
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        return [
            [
                ["" if cell is None else str(cell).strip() for cell in row]
                for row in sheet.iter_rows(max_row=_MAX_ROWS, max_col=_MAX_COLUMNS, values_only=True)
            ]
            for sheet in book.worksheets
        ]
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise
        raise ValueError("it isn't a workbook that can be read; save it as .xlsx or .csv") from None


def _text_grids(text: str) -> Iterator[Grid]:
    for separator in ",;\t|":
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        yield [[cell.strip() for cell in row] for row in rows]


def _columns_headed_by(cells: list[str]) -> list[int]:
    """Where each up-card's column is, if this row heads them."""
    values = [read_value(cell) for cell in cells]
    is_heading = sorted(filter(None, values)) == list(CARD_VALUES)
    return [values.index(value) for value in CARD_VALUES] if is_heading else []


def _read_grid(grid: Grid) -> Chart:
    chart: Chart = {}
    columns: list[int] = []
    section = "hard"
    for number, cells in enumerate(grid, 1):
        headed = _columns_headed_by(cells)
        columns = headed or columns
        padded = cells + [""] * (max(columns, default=0) + 1 - len(cells))
        label = " ".join(filter(None, padded[: min(columns)] if columns else cells))
        plays = [] if headed else [padded[column] for column in columns]
        if not any(plays):
            if len(kinds := {kind.lower() for kind in _SECTION.findall(label)}) == 1:
                section = kinds.pop().replace("split", "pair")
        elif (named := _rows_labelled(padded[: min(columns)], section)) is not None:
            for row in named:
                if row in chart:
                    raise ValueError(f"row {number} gives {row} a second time")
                chart[row] = " ".join(_codes(plays, row, number))
        elif all(plays):
            raise ValueError(
                f"row {number}: {label[:40]!r} is no hand. Write as in hard 16, soft 18 or pair 8"
            )
    if missing := [row for row in ROWS if row not in chart]:
        raise ValueError(f"it has no plays for {', '.join(missing[:8])}{' and more' * (len(missing) > 8)}")
    return {row: chart[row] for row in ROWS}


def _rows_labelled(cells: list[str], section: str) -> list[str] | None:
    """The label may fill two cells, or follow a column of row numbers."""
    words = [cell for cell in cells if cell]
    readings = (rows_named(" ".join(words[first:]), section) for first in range(len(words)))
    return next((rows for rows in readings if rows is not None), None)


def _codes(plays: list[str], row: str, number: int) -> Iterator[str]:
    for up, play in zip(COLUMNS, plays, strict=True):
        try:
            yield read_code(play, row)
        except ValueError as problem:
            raise ValueError(f"row {number}, {row} against {up}: {problem}") from None
