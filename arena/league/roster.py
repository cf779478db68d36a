"""Reads a class list in CSV, as a spreadsheet or a course system saves it."""

import logging
import re
from pathlib import Path
from typing import NamedTuple

from arena.config.csv_text import Grid, Table, read_table
from arena.config.text import encoding_of
from arena.config.yaml_text import MAX_BYTES
from arena.errors import ArenaError
from arena.league.entrants import MAX_ENTRANTS, name_key, tidy_name

log = logging.getLogger(__name__)

Roster = dict[str, dict[str, str]]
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
    ("yourname",),
    ("whatisyourname",),
    ("identifier",),
    ("emailaddress",),
    ("githubusername",),
)
_STAND_INS = ("identifier", "username", "email", "emailaddress", "githubusername")
"""The first of these that a row has names an entrant whose name is empty."""
_NOBODY = ("total", "totals", "pointspossible")
_CANVAS_MARKS = ("manualposting", "muted")
"""They stand under an assignment's heading, in a row with no name."""
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_ENCODINGS = (
    "name its encoding, as in --encoding windows-1250 (Central European), windows-1251 (Cyrillic) "
    "or shift-jis (Japanese)"
)


class Reading(NamedTuple):
    """A roster's text, and how it was decoded."""

    text: str
    encoding: str
    is_unicode: bool


def read_roster(file: Path, encoding: str | None = None) -> Roster:
    """Each entrant's other columns, by name. Rows above the headings, and a total, are passed over."""
    text, used, is_unicode = decode_roster(file, encoding)
    how = f"{file} isn't Unicode, and was read as {used}."
    try:
        roster = _entrants(read_table(text, _name_columns), file)
    except ValueError as problem:
        advice = "" if is_unicode or encoding else f" {how} If that is wrong, {_OTHER_ENCODINGS}."
        raise ArenaError(f"{file}: {problem}.{advice}") from None
    if not is_unicode:
        advice = "" if encoding else f"\nIf they are garbled, run this again and {_OTHER_ENCODINGS}."
        log.warning("%s Its names are:\n  %s%s", how, "\n  ".join(roster), advice)
    return roster


def decode_roster(file: Path, encoding: str | None) -> Reading:
    content = _content(file)
    used = encoding or encoding_of(content)
    try:
        text = content.decode(used, errors="strict" if encoding else "replace")
    except LookupError:
        raise ArenaError(f"There is no encoding called {used!r}. For {file}, {_OTHER_ENCODINGS}.") from None
    except UnicodeError as error:
        raise ArenaError(f"{file} isn't in {used}: {error}.") from None
    is_damaged = text.count("\ufffd") > content.count("\ufffd".encode())
    is_unicode = used.lower().startswith(("ascii", "utf")) and not is_damaged
    return Reading(text.removeprefix("\ufeff"), used, is_unicode)


def _content(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise ArenaError(f"Can't read the roster {file}: {error.strerror}.") from None
    if len(content) > MAX_BYTES or content.startswith(_WORKBOOK_STARTS):
        raise ArenaError(f"{file} should be a CSV file of up to {MAX_BYTES // 10**6} MB. Save it as CSV.")
    return content


def _plain(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell).lower()


def _name_columns(cells: list[str]) -> list[int]:
    """Those that make up a name, if this row heads any."""
    plain = list(map(_plain, cells))
    wanted = next((words for words in _NAME_COLUMNS if all(word in plain for word in words)), ())
    return [plain.index(word) for word in wanted]


def _entrants(table: Table, file: Path) -> Roster:
    grid = table.grid
    # The earliest row wins, since a cell further down may well read "Student".
    top = next((number for number, row in enumerate(grid) if _name_columns(row)), None)
    if top is None:
        raise ValueError(
            "it needs a column headed `name`, or `first name` and `last name`, `team` or `email`"
        )
    headings, name_columns = grid[top], _name_columns(grid[top])
    _check_cells_that_span_lines(table, top, file)
    rows = []
    for number, row in enumerate(grid[top + 1 :], top + 2):
        name = _name_in(row, name_columns)
        if _is_test_student(name, headings):
            log.warning("%s: passed over %r in row %d, which is Canvas's test student.", file, name, number)
        elif row != headings and _is_somebody(row, name_columns):
            rows.append((number, row))
    if not rows:
        raise ValueError("it lists nobody under its headings")
    if len(rows) > MAX_ENTRANTS:
        raise ValueError(f"it lists {len(rows):,} entrants, and a league takes up to {MAX_ENTRANTS:,}")
    columns = _distinct_headings(headings, [row for _, row in rows])
    roster, seen = Roster(), dict[str, int]()
    for number, row in rows:
        if any(row[len(headings) :]):
            raise ValueError(
                f"row {number} has more cells than there are headings. Quote a name with a comma"
            )
        try:
            name = tidy_name(_name_in(row, name_columns) or _stand_in(row, headings, number, file))
        except ArenaError as error:
            raise ValueError(f"row {number}: {str(error).removesuffix('.')}") from None
        if (first := seen.setdefault(name_key(name), number)) != number:
            raise ValueError(f"rows {first} and {number} both name {name}. Make the names differ")
        roster[name] = {
            heading: _cell(row, column) for heading, column in columns.items() if [column] != name_columns
        }
    return roster


def _stand_in(row: list[str], headings: list[str], number: int, file: Path) -> str:
    """GitHub Classroom, for one, has a name only for a student who has put it in a profile."""
    empty = headings[_name_columns(headings)[0]]
    columns = {_plain(heading): column for column, heading in enumerate(headings)}
    for column in (columns[word] for word in _STAND_INS if word in columns):
        if _cell(row, column):
            log.warning(
                "%s: row %d has nothing under %r, so its name is %r.", file, number, empty, row[column]
            )
            return row[column]
    raise ValueError(f"row {number} has nothing under {empty!r}")


def _check_cells_that_span_lines(table: Table, top: int, file: Path) -> None:
    """Two stray quotes are valid CSV, in which all the rows between them are one cell."""
    headings = table.grid[top]
    name_columns = _name_columns(headings)
    for row, (first, last) in zip(table.grid[top:], table.lines[top:], strict=True):
        for column, cell in enumerate(row):
            if not (later := re.split(r"[\r\n]+", cell)[1:]):
                continue
            place = f"lines {first} to {last}"
            if column in name_columns:
                raise ValueError(f'the name {cell[:40]!r} spans {place}. Look there for a stray quote (")')
            *whole, cut = (line.count(table.separator) for line in later)
            # The closing quote cuts the last row short, at about this column.
            if cut >= column or any(count >= len(headings) - 1 for count in whole):
                log.warning(
                    "%s: the cell in column %d of %s seems to hold rows of the table, and nobody in it is "
                    'enrolled. If a quote (") there is stray, remove it and run this again:\n  %s',
                    *(file, column + 1, place, "\n  ".join(map(repr, cell.splitlines()))),
                )


def _is_test_student(name: str, headings: list[str]) -> bool:
    """Outside a Canvas gradebook, "Test Student" is an entrant that the teacher has added."""
    is_canvas = not {"student", "sisloginid"}.isdisjoint(map(_plain, headings))
    return name == "Student, Test" or (is_canvas and name == "Test Student")


def _cell(row: list[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def _name_in(row: list[str], name_columns: list[int]) -> str:
    return " ".join(_cell(row, column) for column in name_columns).strip()


def _is_somebody(row: list[str], name_columns: list[int]) -> bool:
    name, first = _name_in(row, name_columns), next(filter(None, row), "")
    if name:
        return _plain(name) not in _NOBODY and name != "```"  # which closes a list pasted from Markdown
    return first.strip("-`") != "" and _plain(first) not in _NOBODY + _CANVAS_MARKS


def _distinct_headings(headings: list[str], rows: Grid) -> dict[str, int]:
    """A repeated or missing heading gets its column's number, so that no column is lost."""
    filled = {column for row in rows for column, cell in enumerate(row) if cell}
    columns: dict[str, int] = {}
    for column, heading in enumerate(headings):
        if heading or column in filled:
            distinct = heading or f"column {column + 1}"
            while distinct in columns:
                distinct += f" (column {column + 1})"
            columns[distinct] = column
    return columns
