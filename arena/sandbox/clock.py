"""A bot's clock, which runs like a chess clock with an increment, in both CPU and wall time."""

import time

from arena.sandbox.launching import Child

_WALL_INCREMENT = 2
_SLOW_SECONDS = 0.001


class Clock:
    """Each request adds time, up to what it started with, so a hang is caught soon however late it comes."""

    def __init__(self, child: Child, cpu_seconds: float, wall_seconds: float, increment: float) -> None:
        self._child, self._increment = child, increment
        self._most_cpu = self._cpu_left = cpu_seconds
        self._most_wall = self._wall_left = wall_seconds
        self._cpu_from = self._cpu_now = child.cpu_seconds()
        self._wall_from = self._waited = self.waited_in_all = 0.0
        self._queued_from = child.queued_seconds()

    def start(self, requests: int) -> None:
        self._cpu_left += requests * self._increment
        self._wall_left += requests * self._increment * _WALL_INCREMENT
        self._wall_from = time.monotonic()

    def overrun(self) -> str | None:
        """The limit that has been passed, with the figures. CPU time counts between requests too."""
        self._cpu_now = self._child.cpu_seconds()
        self._waited = time.monotonic() - self._wall_from
        if (used := self._cpu_now - self._cpu_from) > self._cpu_left:
            return f"used {used:.2f} s of CPU time, and the limit was {self._cpu_left:.2f} s"
        if self._waited > self._wall_left:
            # Time spent queueing for a core is the doing of other processes.
            queued = self._child.queued_seconds()
            self._wall_from += min(max(queued - self._queued_from, 0), self._waited)
            self._queued_from, self._waited = queued, time.monotonic() - self._wall_from
        if self._waited > self._wall_left:
            return f"took {self._waited:.2f} s to answer, and the limit was {self._wall_left:.2f} s"
        return None

    def is_slow(self) -> bool:
        return time.monotonic() - self._wall_from > _SLOW_SECONDS

    def stop(self) -> None:
        """CPU time that `overrun` has yet to see is charged at a later stop."""
        self.waited_in_all += (waited := time.monotonic() - self._wall_from)
        self._cpu_left = min(self._cpu_left - (self._cpu_now - self._cpu_from), self._most_cpu)
        self._wall_left = min(self._wall_left - waited, self._most_wall)
        self._cpu_from = self._cpu_now
