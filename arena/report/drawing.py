"""Draws tables and lines in a terminal, or as Markdown. Users' text stays text in both."""

import re
from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from arena.report.tables import Part, TextTable, printable

_MARKDOWN_SIGNS = re.compile(r"([\\`*_\[\]<>|&~#!])")
_PIPED_WIDTH = 200


def print_parts(parts: Iterable[Part]) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = _PIPED_WIDTH
    for part in parts:
        if isinstance(part, str):
            console.print(printable(part), soft_wrap=True)
            continue
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        for index, heading in enumerate(part.headings):
            left = index in part.left_aligned
            table.add_column(
                Text(heading), justify="left" if left else "right", overflow="fold", no_wrap=not left
            )
        for row in part.rows:
            table.add_row(*map(Text, row))
        console.print(Text(part.title, style="bold"), soft_wrap=True)
        console.print(table, "")


def as_markdown(parts: Iterable[Part]) -> str:
    return (
        "\n\n".join(_escaped(part) if isinstance(part, str) else _markdown_table(part) for part in parts)
        + "\n"
    )


def _markdown_table(table: TextTable) -> str:
    rule = [":--" if index in table.left_aligned else "--:" for index in range(len(table.headings))]
    cells = [[_escaped(cell).replace("\n", " ") for cell in row] for row in [table.headings, *table.rows]]
    lines = [f"| {' | '.join(row)} |" for row in [cells[0], rule, *cells[1:]]]
    return "\n".join([f"**{_escaped(table.title)}**", "", *lines])


def _escaped(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\1", text)
