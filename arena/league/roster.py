"""Reads a class list in CSV, as a spreadsheet or a course system saves it."""

import csv
import re
from pathlib import Path

from arena.config.text import decode
from arena.config.yaml_text import MAX_BYTES
from arena.errors import ArenaError
from arena.league.entrants import tidy_name

_NAME_COLUMNS = (
    ("name", "surname"),
    ("name", "lastname"),
    ("name",),
    ("fullname",),
    ("studentname",),
    ("student",),
    ("firstname", "lastname"),
    ("firstname", "surname"),
    ("teamname",),
    ("team",),
    ("username",),
    ("email",),
    ("id",),
)


def read_roster(file: Path) -> dict[str, dict[str, str]]:
    """Each entrant's other columns, by name. Rows above the headings, and a total, are passed over."""
    try:
        with file.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise ArenaError(f"Can't read the roster {file}: {error.strerror}.") from None
    if len(content) > MAX_BYTES or content.startswith(b"PK\x03\x04"):
        raise ArenaError(f"{file} should be a CSV file of up to {MAX_BYTES // 10**6} MB. Save it as CSV.")
    lines = re.split(r"(?<=\n)|(?<=\r)(?!\n)", decode(content))
    try:
        grids = [
            [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter=mark)] for mark in ",;\t"
        ]
    except csv.Error as error:
        raise ArenaError(f"{file} isn't valid CSV: {error}.") from None
    # The earliest row wins, since a cell further down may well read "Student".
    for number in range(max(map(len, grids))):
        for wanted in _NAME_COLUMNS:
            for grid in (each for each in grids if number < len(each)):
                plain = [re.sub(r"[\W_]", "", cell).lower() for cell in grid[number]]
                if set(wanted) <= set(plain):
                    return _entrants(file, grid, number, list(map(plain.index, wanted)))
    raise ArenaError(
        f"{file} needs a column headed `name`, or `first name` and `last name`, `team` or `email`."
    )


def _entrants(
    file: Path, grid: list[list[str]], heading_row: int, name_columns: list[int]
) -> dict[str, dict[str, str]]:
    headings, entrants, seen = grid[heading_row], {}, dict[str, int]()
    for number, row in enumerate(grid[heading_row + 1 :], heading_row + 2):
        cells = [*row, *[""] * len(headings)]
        named = " ".join(cells[column] for column in name_columns).strip()
        if (named or next(filter(None, row), "")).lower().rstrip(":") in ("", "total", "totals"):
            continue
        if any(row[len(headings) :]):
            raise ArenaError(
                f"{file}, row {number} has more cells than there are headings. Quote a name with a comma."
            )
        try:
            name = tidy_name(named)
        except ArenaError as error:
            raise ArenaError(f"{file}, row {number}: {error}") from None
        if (first := seen.setdefault(name.casefold(), number)) != number:
            raise ArenaError(f"{file}: rows {first} and {number} both name {name}. Make the names differ.")
        entrants[name] = {
            heading: cell
            for column, (heading, cell) in enumerate(zip(headings, cells, strict=False))
            if heading and [column] != name_columns
        }
    if not entrants:
        raise ArenaError(f"{file} lists nobody under its headings.")
    return entrants
