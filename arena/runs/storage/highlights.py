"""The few hands that a report replays: the biggest, and some ordinary ones."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from arena.dealer.jobs import Job, Played, Recorded
from arena.runs.plan import Plan
from arena.runs.storage.database import Database, Row
from arena.runs.storage.history_writer import hand_columns

BIGGEST_KEPT = EXAMPLES_KEPT = 5


def with_highlights(job: Job) -> Job:
    """The same job, asking for the hands that Highlights chooses among."""
    return replace(job, keeps_biggest=True, examples=EXAMPLES_KEPT if job.first_sitting == 0 else 0)


class Highlights:
    """Keeps at most one hand from each job as a biggest, so the choice doesn't depend on the workers."""

    def __init__(self, plan: Plan[Any]) -> None:
        self._plan = plan
        self.biggest: list[Row] = []
        self.examples: list[Row] = []

    def add(self, job: Job, played: Played, names: Sequence[str]) -> None:
        def row(kind: str, recorded: Recorded) -> Row:
            return {"kind": kind, "size": _size(recorded), **hand_columns(self._plan, job, recorded, names)}

        least = self.biggest[-1]["size"] if len(self.biggest) == BIGGEST_KEPT else 0
        largest = max(played.biggest, key=_size, default=None)
        if largest and _size(largest) > least:
            self.biggest = sorted([*self.biggest, row("biggest", largest)], key=lambda each: -each["size"])
            del self.biggest[BIGGEST_KEPT:]
        if played.examples:
            self.examples = [row("example", each) for each in played.examples]

    def save(self, database: Database) -> None:
        database.replace("highlights", [*self.biggest, *self.examples])

    def restore(self, database: Database) -> None:
        rows = database.rows("highlights")
        self.biggest = [row for row in rows if row["kind"] == "biggest"]
        self.examples = [row for row in rows if row["kind"] == "example"]


def _size(recorded: Recorded) -> int:
    return max(map(abs, recorded[1].won))
