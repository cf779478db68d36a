"""Reads a decision table from a CSV file or a workbook, as people and their spreadsheets save them."""

import io
import re
from pathlib import Path

from arena.config.csv_text import Grid, read_csv
from arena.config.text import decode
from arena.config.yaml_text import MAX_BYTES
from arena.errors import ArenaError
from arena.games.blackjack.charts.chart import (
    COLUMNS,
    HANDS,
    ROWS,
    UNSAID,
    Chart,
    in_usual_form,
    read_code,
    row_name,
    rows_named,
)
from arena.games.blackjack.charts.layouts import (
    by_hand,
    holds_plays,
    is_key_row,
    is_table_row,
    read_key,
    up_card_columns,
)
from arena.games.blackjack.charts.spellings import play_named
from arena.games.blackjack.naming import CARD_VALUES, read_value, value_name

_MAX_ROWS, _MAX_COLUMNS = 1000, 100
_MAX_TEXT = 200_000
_SECTION = re.compile(r"\b(hard|soft|pair|split)", re.IGNORECASE)
_NUMBER = re.compile(r"-?\d+(\.0+)?")
_FOR_NUMBERS = (
    "Write H, S, D, P and R for hit, stand, double, split and surrender, "
    "or add a line that gives the key, such as: 0 = stand, 1 = hit"
)


def read_chart_file(file: Path) -> Chart:
    """Every row must be there, so that a misread label can't go unnoticed."""
    try:
        if file.stat().st_size > MAX_BYTES:
            raise ArenaError(f"{file} is larger than the {MAX_BYTES // 10**6} MB allowed for a table.")
        content = file.read_bytes()
    except OSError as error:
        raise ArenaError(f"Can't read the table {file}: {error.strerror}.") from None
    try:
        is_workbook = content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
        grids = _sheets(content) if is_workbook else [_text_grid(decode(content))]
        for grid in grids:
            if table := by_hand(grid):
                return _read_table(*table, read_key(grid))
        raise ValueError(_no_heading(grids[0] if grids else []))
    except ValueError as problem:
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


def _text_grid(text: str) -> Grid:
    if len(text.rstrip(",;\t\r\n ")) > _MAX_TEXT:
        raise ValueError(f"it has more than the {_MAX_TEXT:,} characters allowed for a table")
    return read_csv(text, is_table_row)


def _no_heading(grid: Grid) -> str:
    cells = [cell for row in grid for cell in row[1:] if cell]
    numeric = sum(bool(_NUMBER.fullmatch(cell)) for cell in cells) > len(cells) / 2
    return (
        "no row heads the columns with the up-cards 2 to 10 and A. Start with a row that does, such as "
        f"hand,{','.join(COLUMNS)} if that is their order, and each other row with its hand"
        + (f". Its plays seem to be numbers. {_FOR_NUMBERS}" if numeric else "")
    )


def _read_table(grid: Grid, places: list[str], key: dict[str, str]) -> Chart:
    chart: Chart = {}
    columns: dict[int, int] = {}
    section = "hard"
    for place, cells in zip(places, grid, strict=True):
        headed = up_card_columns(cells)
        columns = headed or columns
        first, last = min(columns, default=len(cells)), max(columns, default=0)
        cells = _with_whole_label(cells, first, last, key)
        cells = cells + [""] * (last + 3 - len(cells))
        labels = [cell for cell in cells[:first] if cell]
        plays = [] if headed or is_key_row(cells) else [cells[column] for column in columns]
        if not any(play.strip(":-") or play == UNSAID for play in plays):
            section = _section_named(" ".join(labels)) or section
            continue
        section = _section_named(" ".join(each for each in labels if each.isalpha())) or section
        if (named := _rows_labelled(labels, section)) is None:
            if all(plays) or holds_plays(plays):
                label = " ".join(labels)[:40]
                raise ValueError(f"{place}: {label!r} isn't a hand. Write as in hard 16, soft 18 or pair 8")
        elif _is_extra_play(cells[last + 1], cells[last + 2], key):
            raise ValueError(
                f"{place} has more plays than there are up-cards, which head {len(columns)} columns"
            )
        for row in named or []:
            codes = _codes(list(zip(columns.values(), plays, strict=True)), row, place, key)
            if chart.setdefault(row, codes) != codes:
                raise ValueError(f"{place} gives {row} a second time")
    return in_usual_form(_completed(chart))


def _section_named(text: str) -> str | None:
    kinds = {kind.lower().replace("split", "pair") for kind in _SECTION.findall(text)}
    return kinds.pop() if len(kinds) == 1 else None


def _with_whole_label(cells: list[str], first: int, last: int, key: dict[str, str]) -> list[str]:
    """A label such as A,7 that was typed without quotes has spilled into the first play's cell."""
    if (
        0 < first < last
        and any(cells[last + 1 : last + 2])
        and read_value(cells[first])
        and cells[first].lower() not in key
    ):
        label = f"{cells[first - 1]},{cells[first]}"
        if rows_named(label) is not None:
            return [*cells[: first - 1], label, *cells[first + 1 :]]
    return cells


def _rows_labelled(labels: list[str], section: str) -> list[str] | None:
    """The label may fill two cells, or follow a column of row numbers."""
    readings = (rows_named(" ".join(labels[first:]), section) for first in range(len(labels)))
    return next((rows for rows in readings if rows is not None), None)


def _play(text: str, key: dict[str, str]) -> str:
    return key.get(text.lower().removesuffix(".0"), text)


def _is_extra_play(cell: str, after: str, key: dict[str, str]) -> bool:
    """A legend beside the table, with H in one cell and hit in the next, is no play."""
    play = play_named(_play(cell, key))
    return play not in (None, UNSAID) and not (len(after) > len(cell) and play_named(after) == play)


def _codes(plays: list[tuple[int, str]], row: str, place: str, key: dict[str, str]) -> str:
    codes: dict[int, str] = {}
    for up, text in plays:
        where = f"{place}, {row} against {value_name(up)}"
        play = _play(text, key)
        if _NUMBER.fullmatch(play):
            raise ValueError(f"{where}: nothing says which play {text} stands for. {_FOR_NUMBERS}")
        try:
            code = read_code(play, row)
        except ValueError as problem:
            advice = f", or add a line that gives the key, such as: {text} = surrender"
            raise ValueError(f"{where}: {problem}{advice if 0 < len(text) <= 3 else ''}") from None
        if codes.setdefault(up, code) != code:
            raise ValueError(
                f"{where}: one column has {codes[up]} and another {code}, for cards of one value"
            )
    return " ".join(codes[up] for up in CARD_VALUES)


def _completed(chart: Chart) -> Chart:
    """As on a printed card, a lowest row of hits and a highest row of stands extend outwards."""
    for kind in ("hard", "soft"):
        for totals, code in ((HANDS[kind], "H"), (HANDS[kind][::-1], "S")):
            rows = [row_name(kind, total) for total in totals]
            edge = next((row for row in rows if row in chart), None)
            if edge and {*chart[edge].split()} == {code}:
                chart = chart | dict.fromkeys(rows[: rows.index(edge)], chart[edge])
    if missing := [row for row in ROWS if row not in chart]:
        raise ValueError(
            f"it has no plays for {', '.join(missing[:8])}{' and more' if missing[8:] else ''}. "
            f"One row may cover several, as in 17+ or pairs 2 to A, and {UNSAID} plays as basic strategy"
        )
    return chart
