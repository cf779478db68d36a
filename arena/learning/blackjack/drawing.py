"""A decision table as the usual coloured chart: in a terminal, and in a workbook."""

import io
from collections.abc import Sequence
from typing import Any

import xlsxwriter
from rich.console import Console
from rich.text import Text

from arena.games.blackjack.charts.chart import CLOSE, COLUMNS, MEANINGS, Chart, plain_rows

COLOURS = {"H": "#F4A6A0", "S": "#FBE983", "D": "#9CC7F2", "P": "#A4DDA0", "R": "#D9D9D9"}
"""By a code's first letter. All take black text."""
_CELL_WIDTH = 5
_LABEL_WIDTH = 9


def legend(chart: Chart) -> list[str]:
    used = {code for codes in chart.values() for code in codes.replace(CLOSE, f" {CLOSE}").split()}
    meanings = MEANINGS | {CLOSE: "too close to call"}
    return [f"{code}: {meaning}" for code, meaning in meanings.items() if code in used]


def print_chart(title: str, chart: Chart) -> None:
    console, kind = Console(markup=False, highlight=False, emoji=False, soft_wrap=True), ""
    console.print(Text(title, style="bold"))
    for row, codes in chart.items():
        if not row.startswith(kind or " "):
            kind = row.split()[0]
            console.print(Text(" " * _LABEL_WIDTH + "".join(map(_padded, COLUMNS)), style="bold"))
        cells = [
            (_padded(code), f"#000000 on {COLOURS[code[0]]}" if code[0] in COLOURS else "")
            for code in codes.split()
        ]
        console.print(Text.assemble(row.ljust(_LABEL_WIDTH), *cells))
    console.print("; ".join(legend(chart)))


def _padded(code: str) -> str:
    return f" {code}".ljust(_CELL_WIDTH)


def as_workbook(chart: Chart, values: Sequence[dict[str, Any]], notes: Sequence[str]) -> bytes:
    """The colours are conditional formats, so they follow a person's edits."""
    content = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(content, options) as book:
        sheet = _add_sheet(book, "Chart", plain_rows(chart))
        sheet.set_column(1, len(COLUMNS), _CELL_WIDTH, book.add_format({"align": "center"}))
        for letter, colour in COLOURS.items():
            rule = {"type": "text", "criteria": "begins with", "value": letter}
            paint = book.add_format({"bg_color": colour, "font_color": "#000000"})
            sheet.conditional_format(1, 1, len(chart), len(COLUMNS), rule | {"format": paint})
        sheet.write_column(1, len(COLUMNS) + 2, [*notes, "", *legend(chart)])

        sheet = _add_sheet(book, "Values", values)
        sheet.autofilter(0, 0, len(values), len(values[0]) - 1)
        for place, key in enumerate(values[0]):
            digits = {"value": "0.0000", "error": "0.0000", "trials": "#,##0"}.get(key, "0.00")
            sheet.set_column(place, place, 10, book.add_format({"num_format": digits}))
    return content.getvalue()


def _add_sheet(book: Any, name: str, rows: Sequence[dict[str, Any]]) -> Any:
    sheet = book.add_worksheet(name)
    sheet.write_row(0, 0, list(rows[0]), book.add_format({"bold": True, "align": "center"}))
    for number, row in enumerate(rows, 1):
        sheet.write_row(number, 0, list(row.values()))
    sheet.freeze_panes(1, 1)
    return sheet
