"""Cuts the lines of a PHH file into its tables, so that each is parsed alone."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import partial
from typing import Any

from arena.errors import ArenaError
from arena.interop.recorded import MAX_HAND_CHARACTERS

Fields = dict[str, Any]
Unparsed = tuple[str, Callable[[], Fields]]
"""A hand's label, and the function that gives its PHH fields."""

_KEY = r"""(?:"(?:[^"\\]|\\.)*"|'[^']*'|[\w-]+)"""
_HEADING = re.compile(rf"\s*\[\s*({_KEY}(?:\s*\.\s*{_KEY})*)\s*\]\s*(#.*)?")
FIELD = re.compile(r"""\s*["']?(variant|actions|starting_stacks)["']?\s*=""")


def phh_hands(lines: Iterable[str]) -> Iterator[Unparsed]:
    text: list[str] = []
    name, start, size = "", 1, 0
    for number, line in enumerate(lines, 1):
        heading = _HEADING.fullmatch(line)
        found = ".".join(key.strip("'\"") for key in re.findall(_KEY, heading[1])) if heading else ""
        if found and not _is_part_of(name, text, found):
            yield from _hand(name, text, start)
            name, text, start, size = found, [], number + 1, 0
        elif size <= MAX_HAND_CHARACTERS:
            text.append(line)
            size += len(line) + 1
    yield from _hand(name, text, start)


def _is_part_of(name: str, text: list[str], heading: str) -> bool:
    """Whether a heading opens a hand's own notes, or lies in a long string, and so starts no new hand."""
    if heading.isdecimal() or not any(map(FIELD.match, text)):
        return False
    in_string = any(sum(line.count(quotes) for line in text) % 2 for quotes in ("'''", '"""'))
    return in_string or not name or heading.startswith(("_", f"{name}."))


def _hand(name: str, lines: list[str], start: int) -> Iterator[Unparsed]:
    if any(line.strip() and not line.lstrip().startswith("#") for line in lines):
        yield name or "1", partial(_parse, "\n".join(lines), start)


def cut_before(start: re.Pattern[str], lines: Iterable[str]) -> Iterator[list[str]]:
    """For formats whose hands have a first line. Of an overlong part, enough is kept to refuse it."""
    part: list[str] = []
    size = 0
    for line in lines:
        if start.match(line):
            yield part
            part, size = [], 0
        if size <= MAX_HAND_CHARACTERS + 1:
            part.append(line)
            size += len(line) + 1
    yield part


def require_short(text: str) -> None:
    if len(text) > MAX_HAND_CHARACTERS:
        raise ArenaError(f"it is longer than the {MAX_HAND_CHARACTERS:,} characters allowed for a hand")


def _parse(text: str, first_line: int) -> Fields:
    require_short(text)
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        placed = re.sub(r"line (\d+)", lambda line: f"line {int(line[1]) + first_line - 1}", str(error))
        raise ArenaError(f"it isn't valid TOML: {placed}") from None
