"""The few of each bot's faults that are kept in full, and how faults are worded."""

import logging
from collections.abc import Sequence
from dataclasses import astuple
from operator import itemgetter

from arena.dealer.faults import KeptFaults, own_line
from arena.dealer.jobs import Fault
from arena.errors import StoppedAtFault, counted
from arena.runs.storage.database import Database, Row

_COLUMNS = (
    *("name", "player", "entry", "stage", "sitting", "hand", "seat"),
    *("method", "problem", "spot", "traceback", "recorded_as", "number", "bot", "kind", "count"),
)
"""Of the stored table: the bot's name, and then a Fault's fields in order."""

log = logging.getLogger(__name__)


class FaultLog:
    """Keeps each pool entry's first faults of each kind, in the jobs' order, whichever worker met them."""

    def __init__(self, stop_on_fault: bool) -> None:
        self.kept: list[tuple[str, Fault]] = []
        self._by_kind = KeptFaults()
        self._stop_on_fault = stop_on_fault

    def add(self, faults: Sequence[Fault], names: Sequence[str]) -> None:
        for fault in faults:
            name = names[fault.player]
            if not self._by_kind.absorb(fault.entry, fault.kind, fault.stage, fault.count):
                self._by_kind.keep(fault)
                self.kept.append((name, fault))
                log.info("Fault by %s", describe_fault(name, fault))
            if self._stop_on_fault:
                raise StoppedAtFault(f"Stopped at a fault by {describe_fault(name, fault)}")

    def save(self, database: Database) -> None:
        database.replace("faults", [_as_row(name, fault) for name, fault in self.kept])

    def restore(self, database: Database) -> None:
        rows = map(itemgetter(*_COLUMNS), database.rows("faults"))
        self.kept = [(name, Fault(*fields)) for name, *fields in rows]
        self._by_kind = KeptFaults()
        for _, fault in self.kept:
            self._by_kind.keep(fault)


def _as_row(name: str, fault: Fault) -> Row:
    return dict(zip(_COLUMNS, (name, *astuple(fault)), strict=True))


def describe_fault(name: str, fault: Fault) -> str:
    row = _as_row(name, fault)
    return f"{fault_heading(row)}\n{fault_details(row)}".rstrip()


def faults_made(who: str, count: int, within: str = "") -> str:
    where = f" in {within}" if within else ""
    return f"{who} made {counted(count, 'fault')}{where}, and the safe action was played for each."


def fault_heading(fault: Row) -> str:
    return f"{fault['name']}, in {fault['method']}(), {fault['problem']}"


def fault_in_brief(fault: Row) -> str:
    return f"In {fault['method']}(), it {fault['problem']}."


def fault_details(fault: Row) -> str:
    number = fault["number"]
    where = f"Hand {number}" if number else f"Sitting {fault['sitting']}, hand {fault['hand']}"
    return f"{where}. {fault['spot']}\n{fault['traceback']}"


def fault_line(fault: Row) -> str:
    return own_line(fault["traceback"])
