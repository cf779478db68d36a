"""A bot's leaks, as they are kept for a run's report."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from arena.runs.storage.database import Row
from arena.runs.storage.opening import open_database
from arena.runs.storage.states import RunState

FIELD = "the field"
DECISION = "decision"
"""The split whose rows are decisions. Only they can be leaks."""


@dataclass(frozen=True)
class Leaks:
    """One bot's results by part, and its frequencies, each beside another bot's or the field's."""

    name: str
    beside: str
    rows: list[Row]
    """The first is for all its hands."""
    frequencies: list[Row]
    grids: Mapping[str, Sequence[Sequence[str]]]
    """By split, the headings of the rows and the columns, and then the parts that fill them."""
    notes: list[str]
    has_decisions: bool
    """False where only the hands' results were stored."""

    def table(self, name: str) -> list[Row]:
        """`leaks` or `frequencies`."""
        rows = self.frequencies if name == "frequencies" else self.rows
        return [{"name": self.name, "beside": self.beside, **row} for row in rows]

    @property
    def ranked(self) -> list[Row]:
        leaks = [row for row in self.rows if row["split"] == DECISION and row["rank"]]
        return sorted(leaks, key=lambda row: row["rank"])


def store_leaks(folder: Path, leaks: Leaks) -> None:
    """In place of any earlier ones of that bot."""
    with open_database(folder, writing=True) as database:
        RunState(database).leaks |= {leaks.name: asdict(leaks)}


def stored_leaks(folder: Path) -> list[Leaks]:
    with open_database(folder) as database:
        return [Leaks(**fields) for fields in RunState(database).leaks.values()]
