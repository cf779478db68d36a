"""Splits CSV text into cells, whichever separator it was saved with."""

import csv
import io
import re
from collections.abc import Callable
from typing import NamedTuple

Grid = list[list[str]]
_SEPARATORS = "\t;|,"  # commas last, since a heading may well hold one
_SAMPLE = 2000
MAX_LINES = 20_000


class Table(NamedTuple):
    """A CSV file's cells, and how they were written."""

    grid: Grid
    separator: str
    lines: list[tuple[int, int]]
    """Each row's first and last, from 1."""


def read_csv(text: str, is_heading: Callable[[list[str]], object]) -> Grid:
    return read_table(text, is_heading).grid


def read_table(text: str, is_heading: Callable[[list[str]], object]) -> Table:
    """The separator is that of the first line of headings, since titles and notes may have none.

    Raises ValueError, with the line.
    """
    text = text.rstrip(_SEPARATORS + " \r\n")  # a spreadsheet may save a great many empty rows
    if max(text.count("\n"), text.count("\r")) >= MAX_LINES:
        raise ValueError(f"it has more than the {MAX_LINES:,} lines allowed")
    lines = [*io.StringIO(text, newline=""), "\n"]  # so that a quote left open always runs past its line
    heading = next((line for line in lines if is_heading(re.split(f'"?[{_SEPARATORS}]"?', line))), "")
    separator = _separator(heading)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    grid, spans, start = [], [], 0
    try:
        for row in reader:
            if reader.line_num > start + 1:
                spanned = lines[start : reader.line_num]
                list(csv.reader(spanned, delimiter=separator, skipinitialspace=True, strict=True))
            grid.append([cell.strip() for cell in row])
            spans.append((start + 1, reader.line_num))
            start = reader.line_num
    except csv.Error as error:
        if '"' in lines[start]:
            raise ValueError(f"line {start + 1} opens a quote (\") and doesn't close it") from None
        raise ValueError(f"line {start + 1} isn't valid CSV: {error}") from None
    return Table(grid, separator, spans)


def _separator(line: str) -> str:
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    try:
        return sniffer.sniff(line[:_SAMPLE], _SEPARATORS).delimiter
    except csv.Error:  # a single column
        return ","
