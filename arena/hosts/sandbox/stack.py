"""Finds the line that a bot has reached, in a stack that also holds libraries' frames and Arena's."""

import re
from collections.abc import Iterable
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from arena.locations import BUILT_IN_BOTS, PACKAGE

_DUMPED_LINE = re.compile(rb'^  File "(.{1,500})", line (\d{1,9}) in (.{1,100})$', re.MULTILINE)


class Line(NamedTuple):
    """One frame of a stack."""

    file: Path
    number: int
    function: str

    @classmethod
    def of(cls, frame: FrameType) -> "Line":
        return cls(Path(frame.f_code.co_filename), frame.f_lineno or 0, frame.f_code.co_name)

    def __str__(self) -> str:
        within = "" if self.function == "<module>" else f", in {self.function}()"
        return f"line {self.number} of {self.file.name}{within}"

    @property
    def is_arenas(self) -> bool:
        return self.file.is_relative_to(PACKAGE) and not self.file.is_relative_to(BUILT_IN_BOTS)


def innermost_in(place: Path | None, stack: Iterable[Line]) -> Line | None:
    """`place` is the bot's file or folder, if it has one. The stack starts with its innermost frame."""
    own = (line for line in stack if place is None or line.file.is_relative_to(place))
    return next((line for line in own if not line.is_arenas), None)


def read_dump(dump: bytes) -> list[Line]:
    """The stack that faulthandler wrote, which escapes all but ASCII."""

    def unescaped(text: bytes) -> str:
        return re.sub(rb"\\(?![xuU])", rb"\\\\", text).decode("unicode_escape", "replace")

    return [
        Line(Path(unescaped(file)), int(number), unescaped(function))
        for file, number, function in _DUMPED_LINE.findall(dump)
    ]
