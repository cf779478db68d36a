"""Finds a decision table's headings and key, in any of the layouts that people use."""

import re
from itertools import zip_longest

from arena.config.csv_text import Grid
from arena.games.blackjack.charts.spellings import play_named, up_card_named
from arena.games.blackjack.naming import CARD_VALUES

_UP_CARD_HEADING = re.compile(r"dealer|up[ _-]?card|^up$", re.IGNORECASE)
_PLAY_HEADING = re.compile(r"action|move|decision|play$|strategy", re.IGNORECASE)
_HAND_HEADING = re.compile(r"hand|player|total|type|kind|pair", re.IGNORECASE)
_KEY_CODE = re.compile(r"(?<![\w/])([A-Za-z]{1,3}|-?\d) ?[=:] ?")
_MAX_UP_CARD_ROWS = 50
_PLAIN_PLAYS = ("H", "S", "Dh", "P", "Rh")


def up_card_columns(cells: list[str]) -> dict[int, int]:
    """The up-card of each column, if this row heads them. Tens and aces may have several columns."""
    if len(cells) < len(CARD_VALUES):
        return {}
    columns = {column: value for column, cell in enumerate(cells) if (value := up_card_named(cell))}
    values = list(columns.values())
    is_heading = {*values} == {*CARD_VALUES} and all(values.count(value) == 1 for value in range(2, 10))
    return columns if is_heading else {}


def is_table_row(cells: list[str]) -> bool:
    """Whether this is a row of headings or of plays, and no title or note."""
    return bool(up_card_columns(cells) or _list_columns(cells)) or holds_plays(cells)


def holds_plays(cells: list[str]) -> bool:
    least = len(CARD_VALUES) // 2
    return len(cells) > least and sum(play_named(cell) is not None for cell in cells) > least


def by_hand(grid: Grid) -> tuple[Grid, list[str]] | None:
    """With a row for each hand, and what to call each row in a message. None if it holds no table."""
    if any(map(up_card_columns, grid)):
        return grid, [f"row {number}" for number in range(1, len(grid) + 1)]
    for top, cells in enumerate(grid):
        if columns := _list_columns(cells):
            return _from_list(grid, top, *columns)
    wide = [cells for cells in grid if sum(map(bool, cells)) > 2 * len(CARD_VALUES)]
    turned = [list(cells) for cells in zip_longest(*wide[:_MAX_UP_CARD_ROWS], fillvalue="")]
    if turned and up_card_columns(turned[0]) and not holds_plays([cells[0] for cells in turned]):
        return turned, [f"column {number}" for number in range(1, len(turned) + 1)]
    return None


def _list_columns(cells: list[str]) -> tuple[list[int], int, int] | None:
    """The columns of the hand, the up-card and the play, if this row heads a list of single plays."""
    ups = [column for column, cell in enumerate(cells) if _UP_CARD_HEADING.search(cell)]
    plays = [column for column, cell in enumerate(cells) if _PLAY_HEADING.search(cell) and column not in ups]
    hands = [
        column
        for column, cell in enumerate(cells)
        if _HAND_HEADING.search(cell) and column not in ups + plays
    ]
    return (hands, ups[0], plays[0]) if hands and len(ups) == len(plays) == 1 else None


def _from_list(grid: Grid, top: int, hand: list[int], up: int, play: int) -> tuple[Grid, list[str]]:
    hands: dict[str, dict[int, str]] = {}
    places = [f"row {top + 1}"]
    for number, row in enumerate(grid[top + 1 :], top + 2):
        cells = row + [""] * (max(*hand, up, play) + 1 - len(row))
        if not (cells[up] or cells[play]):
            continue
        words = [cells[column].lower() for column in hand]
        label = " ".join(word for word in words if word not in ("", "na", "n/a", "nan"))
        if (value := up_card_named(cells[up])) is None:
            raise ValueError(f"row {number}: {cells[up][:20]!r} isn't an up-card")
        if label not in hands:
            places.append(f"row {number} onwards")
        if hands.setdefault(label, {}).setdefault(value, cells[play]) != cells[play]:
            raise ValueError(
                f"row {number} gives {label[:40]!r} against {value} a second play. "
                "Name each hand in full, as in hard 16, soft 18 or pair 8"
            )
    rows = [[label, *(plays.get(value, "") for value in CARD_VALUES)] for label, plays in hands.items()]
    return [["", *map(str, CARD_VALUES)], *rows], places


def read_key(grid: Grid) -> dict[str, str]:
    """The play for each of the file's own codes, from notes such as '0 = stand, 1 = hit'."""
    key = {}
    for cells in grid:
        for code, meaning in _key_entries(list(filter(None, cells))):
            play, usual = play_named(meaning), play_named(code)
            # "Ds = double" says less than the code does by itself.
            if play and not (usual and usual[0] == play[0] and play in _PLAIN_PLAYS):
                key[code.lower()] = play
    return key


def is_key_row(cells: list[str]) -> bool:
    """Whether it has only a code, and its play in words."""
    filled = list(filter(None, cells))
    return len(filled) == 2 and len(filled[0]) <= 3 <= len(filled[1]) and play_named(filled[1]) is not None


def _key_entries(cells: list[str]) -> list[tuple[str, str]]:
    if is_key_row(cells):
        return [(cells[0], cells[1])]
    _, *parts = _KEY_CODE.split(", ".join(cells))
    return list(zip(parts[::2], parts[1::2], strict=True))
