"""The few of each bot's faults that are kept in full, and how faults are worded."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple
from operator import itemgetter
from pathlib import PurePath

from arena.dealer.jobs import Fault
from arena.dealer.layout import KEPT_FAULTS
from arena.errors import ArenaError, counted
from arena.runs.storage.database import Database, Row

_COLUMNS = (
    *("name", "player", "entry", "stage", "sitting", "hand", "seat"),
    *("method", "problem", "spot", "traceback", "recorded_as", "number"),
)
"""Of the stored table: the bot's name, and then a Fault's fields in order."""
_PLACE = re.compile(r'^  File "(.*)", line (\d+)', re.MULTILINE)

log = logging.getLogger(__name__)


class FaultLog:
    """Keeps each pool entry's first faults, in the order of the jobs, whichever worker met them."""

    def __init__(self, stop_on_fault: bool) -> None:
        self.kept: list[tuple[str, Fault]] = []
        self._counts: Counter[int] = Counter()
        self._stop_on_fault = stop_on_fault

    def add(self, faults: Sequence[Fault], names: Sequence[str]) -> None:
        for fault in faults:
            name = names[fault.player]
            self._counts[fault.entry] += 1
            if self._counts[fault.entry] <= KEPT_FAULTS:
                self.kept.append((name, fault))
                log.info("Fault by %s", describe_fault(name, fault))
            if self._stop_on_fault:
                raise ArenaError(f"Stopped at a fault by {describe_fault(name, fault)}")

    def save(self, database: Database) -> None:
        database.replace("faults", [_as_row(name, fault) for name, fault in self.kept])

    def restore(self, database: Database) -> None:
        rows = (itemgetter(*_COLUMNS)({"number": None} | row) for row in database.rows("faults"))
        self.kept = [(name, Fault(*fields)) for name, *fields in rows]
        self._counts = Counter(fault.entry for _, fault in self.kept)


def _as_row(name: str, fault: Fault) -> Row:
    return dict(zip(_COLUMNS, (name, *astuple(fault)), strict=True))


def describe_fault(name: str, fault: Fault) -> str:
    row = _as_row(name, fault)
    return f"{fault_heading(row)}\n{fault_details(row)}".rstrip()


def faults_made(who: str, count: int, within: str = "") -> str:
    where = within and f" in {within}"
    return f"{who} made {counted(count, 'fault')}{where}, and the safe action was played for each."


def fault_heading(fault: Row) -> str:
    return f"{fault['name']}, in {fault['method']}(), {fault['problem']}"


def fault_in_brief(fault: Row) -> str:
    return f"In {fault['method']}(), it {fault['problem']}."


def fault_details(fault: Row) -> str:
    number = fault.get("number")
    where = f"Hand {number}" if number else f"Sitting {fault['sitting']}, hand {fault['hand']}"
    return f"{where}. {fault['spot']}\n{fault['traceback']}"


def fault_kind(fault: Row) -> tuple[str, ...]:
    """Faults are of one kind if they come from the same line, whatever the values in their messages."""
    return fault["method"], fault_line(fault) or re.sub(r"\d+", "", fault["problem"])


def fault_line(fault: Row) -> str:
    """The innermost in the bot's own folder, as in "line 7 of wary.py"; or nothing, for an illegal answer."""
    places = [(PurePath(file), line) for file, line in _PLACE.findall(fault["traceback"])]
    own = [f"line {line} of {file.name}" for file, line in places if file.is_relative_to(places[0][0].parent)]
    return own[-1] if own else ""
