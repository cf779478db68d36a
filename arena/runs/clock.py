"""The time limit of a run's loops, and how a repeat ends each where the original did.

A seed decides all but where a time limit falls. So each loop that ends adds a row to the table `stops`,
and a repeat is given the original's rows as its table `to_repeat`. A run that is part of a larger one,
such as a study's evolution, has its rows kept by that under the part's name.
"""

import time
from collections import defaultdict
from collections.abc import Sequence

from arena.runs.storage.database import Database, Row
from arena.runs.storage.run_folder import STOPS, TO_REPEAT, RunFolder
from arena.runs.storage.states import RunState


class Clock:
    """Times one loop. `leg` counts the times that it has ended before."""

    def __init__(self, folder: RunFolder, loop: str, limit: float | None, leg: int = 0) -> None:
        with folder.database() as database:
            self._key = {"part": "", "extension": len(RunState(database).reopened), "loop": loop, "leg": leg}
            own = [row for row in database.rows(TO_REPEAT) if self._key.items() <= row.items()]
        self._repeated = own[-1] if own else None
        self._limit, self._started = limit, time.perf_counter()

    def start(self, seconds_so_far: float) -> None:
        self._started = time.perf_counter() - seconds_so_far

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    @property
    def seconds_left(self) -> float | None:
        """For a progress bar."""
        return None if self._repeated or not self._limit else max(self._limit - self.seconds, 1)

    @property
    def planned(self) -> int | None:
        """In a repeat, the steps that the original had planned, if it said."""
        return self._repeated["planned"] if self._repeated else None

    def is_up(self, steps: int) -> bool:
        if self._repeated:
            return steps >= self._repeated["reached"]
        return self._limit is not None and self.seconds >= self._limit

    def stop(self, database: Database, steps: int, planned: int | None = None) -> None:
        database.append(STOPS, [self._key | {"planned": planned, "reached": steps}])


def keep_stops(database: Database, part: str, stops: Sequence[Row]) -> None:
    database.append(STOPS, [row | {"part": f"{part}/{row['part']}".rstrip("/")} for row in stops])


def parts_to_repeat(folder: RunFolder) -> defaultdict[str, list[Row]]:
    """What `keep_stops` was given in the original, by part."""
    parts = defaultdict[str, list[Row]](list)
    with folder.database() as database:
        for row in database.rows(TO_REPEAT):
            part, _, inner = row["part"].partition("/")
            parts[part].append(row | {"part": inner})
    return parts
