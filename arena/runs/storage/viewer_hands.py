"""The hands that a report's viewer has besides the highlights: those of kept faults, and recorded ones."""

from collections.abc import Sequence
from typing import Any

from arena.dealer.jobs import Fault, Job, Played
from arena.runs.plan import Plan
from arena.runs.storage.database import Database, Row
from arena.runs.storage.history_writer import hand_columns

VIEWER_HANDS = "viewer_hands"
MOST_RECORDED = 150


def hand_key(stage: str, sitting: int, hand: int) -> str:
    return f"{stage}/{sitting}/{hand}"


class ViewerHands:
    """Rows like the highlights', of the kinds `fault` and `recorded`."""

    def __init__(self, plan: Plan[Any]) -> None:
        self._plan, self._rows, self._recorded, self._is_saved = plan, list[Row](), 0, True

    def add(self, job: Job, played: Played, names: Sequence[str], kept: Sequence[Fault]) -> None:
        """`kept` are those of the job's faults that the run keeps."""
        wanted = {(fault.sitting - job.first_sitting, fault.hand) for fault in kept}
        faulty = [(place, hand) for place, hand in played.fault_hands if (place, hand.hand) in wanted]
        recorded = sorted(played.transcripts, key=lambda each: each[0])[: MOST_RECORDED - self._recorded]
        self._recorded += len(recorded)
        for kind, hands in ("fault", faulty), ("recorded", recorded):
            for place, hand in hands:
                key = hand_key(job.stage, job.first_sitting + place, hand.hand)
                columns = hand_columns(self._plan, job, (place, hand), names)
                self._rows.append({"kind": kind, "key": key, **columns})
                self._is_saved = False

    def save(self, database: Database) -> None:
        if not self._is_saved:
            database.replace(VIEWER_HANDS, self._rows)
        self._is_saved = True

    def restore(self, database: Database) -> None:
        self._rows = database.rows(VIEWER_HANDS)
        self._recorded = sum(row["kind"] == "recorded" for row in self._rows)
