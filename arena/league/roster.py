"""Reads a class list in CSV, as a spreadsheet or a course system saves it."""

import logging
import re
from pathlib import Path

from arena.config.csv_text import Grid, read_csv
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
)
_NOBODY = ("total", "totals", "pointspossible")
_CANVAS_MARKS = ("manualposting", "muted")
"""They stand under an assignment's heading, in a row with no name."""
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_ENCODINGS = (
    "name its encoding, as in --encoding windows-1250 (Central European), windows-1251 (Cyrillic) "
    "or shift-jis (Japanese)"
)


def read_roster(file: Path, encoding: str | None = None) -> Roster:
    """Each entrant's other columns, by name. Rows above the headings, and a total, are passed over."""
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
    how = f"{file} isn't Unicode, and was read as {used}."
    try:
        roster = _entrants(read_csv(text.removeprefix("\ufeff"), _name_columns))
    except ValueError as problem:
        advice = "" if is_unicode or encoding else f" {how} If that is wrong, {_OTHER_ENCODINGS}."
        raise ArenaError(f"{file}: {problem}.{advice}") from None
    if not is_unicode:
        advice = "" if encoding else f"\nIf they are garbled, run this again and {_OTHER_ENCODINGS}."
        log.warning("%s Its names are:\n  %s%s", how, "\n  ".join(roster), advice)
    return roster


def misread_names(file: Path, roster: Roster, encoding: str) -> dict[str, str]:
    """What each name came out as, if the file was once read without its encoding."""
    detected = encoding_of(_content(file))
    return {name: name.encode(encoding, "replace").decode(detected, "replace") for name in roster}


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


def _entrants(grid: Grid) -> Roster:
    # The earliest row wins, since a cell further down may well read "Student".
    top = next((number for number, row in enumerate(grid) if _name_columns(row)), None)
    if top is None:
        raise ValueError(
            "it needs a column headed `name`, or `first name` and `last name`, `team` or `email`"
        )
    headings, name_columns = grid[top], _name_columns(grid[top])
    rows = [
        (number, row)
        for number, row in enumerate(grid[top + 1 :], top + 2)
        if row != headings and _is_somebody(row, name_columns)
    ]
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
        if not _name_in(row, name_columns):
            raise ValueError(f"row {number} has nothing under {headings[name_columns[0]]!r}")
        try:
            name = tidy_name(_name_in(row, name_columns))
        except ArenaError as error:
            raise ValueError(f"row {number}: {str(error).removesuffix('.')}") from None
        if (first := seen.setdefault(name_key(name), number)) != number:
            raise ValueError(f"rows {first} and {number} both name {name}. Make the names differ")
        roster[name] = {
            heading: _cell(row, column) for heading, column in columns.items() if [column] != name_columns
        }
    return roster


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
