"""A hand in a file of any format, and what comes of checking it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from arena.config.document import Document
from arena.errors import ArenaError

Status = Literal["matched", "legal", "mismatched", "refused", "skipped"]
MAX_HAND_CHARACTERS = 1_000_000


@dataclass(frozen=True)
class Checked:
    """What came of playing a recorded hand through the rules."""

    status: Status
    """A hand is merely legal if its record gives no result, or hides the cards that decide it."""
    problem: str = ""
    narration: Callable[[], list[str]] = list
    rake: Decimal = Decimal(0)
    players: Sequence[str] = ()
    won: Sequence[float] | None = None
    """Each player's gain in chips, if the record has a result that the rules agree with."""
    record: Mapping[str, Any] | None = None
    """Its fields, as the format has them."""


@dataclass(frozen=True)
class RecordedHand:
    """A hand in a file, which is parsed only when it is checked."""

    label: str
    _replay: Callable[[], Checked]

    def check(self) -> Checked:
        try:
            return self._replay()
        except ArenaError as error:
            return Checked("refused", str(error).removesuffix("."))


class Reader(NamedTuple):
    """Reads one format of history."""

    name: str
    sign: re.Pattern[str]
    """Matches a line that only this format has."""
    read: Callable[[Iterator[str], Document | None], Iterator[RecordedHand]]
    """Takes the lines, and any config that gives rules which the format leaves out."""
    suffixes: tuple[str, ...] = ()
    """Tell the format where no line does."""
    run_file: str = ""
    """What a run folder calls such a file, if runs write one."""
