"""A bot's clock, which runs like a chess clock with an increment, in both CPU and wall time."""

import time
from typing import NamedTuple

from arena.hosts.sandbox.launching import Child

WALL_INCREMENT = 2
_QUEUED_SECONDS = 0.01
"""After a wait this long, it is worth reading how much of it was spent queueing for a core."""


class Overrun(NamedTuple):
    """The seconds that this batch has had and was allowed, and the figures since the clock was full."""

    of_cpu: bool
    used: float
    allowed: float
    used_in_all: float
    earlier_requests: int
    is_gradual: bool
    """Whether earlier batches had used most of what the clock can save up."""


class _Allowance:
    """One kind of time."""

    def __init__(self, seconds: float) -> None:
        self.most = self.saved = self.left = seconds
        self.spent, self.requests = 0.0, 0  # since it was last full

    def overrun(self, of_cpu: bool, used: float) -> Overrun:
        return Overrun(of_cpu, used, self.left, self.spent + used, self.requests, self.saved < self.most / 2)

    def charge(self, seconds: float, requests: int) -> None:
        self.saved = self.left = min(self.left - seconds, self.most)
        if self.left == self.most:
            self.spent = self.requests = 0
        else:
            self.spent += seconds
            self.requests += requests


class Clock:
    """Each request adds time, up to what it started with, so a hang is caught soon however late it comes."""

    def __init__(self, child: Child, cpu_seconds: float, wall_seconds: float, increment: float) -> None:
        self._child, self._increment = child, increment
        self._cpu, self._wall = _Allowance(cpu_seconds), _Allowance(wall_seconds)
        self._cpu_from = self._cpu_now = child.cpu_seconds()
        self._wall_from = self.waited_in_all = 0.0
        self._queued_from = child.queued_seconds()
        self._requests = 0

    def start(self, requests: int, seconds_ago: float = 0) -> None:
        self._requests = requests
        self._cpu.left += requests * self._increment
        self._wall.left += requests * self._increment * WALL_INCREMENT
        self._wall_from = time.monotonic() - seconds_ago

    def overrun(self) -> Overrun | None:
        """CPU time counts between requests too."""
        cpu, wall = self._cpu, self._wall
        self._cpu_now = self._child.cpu_seconds()
        waited = time.monotonic() - self._wall_from
        if (used := self._cpu_now - self._cpu_from) > cpu.left:
            return cpu.overrun(True, used)
        if waited > min(wall.left, _QUEUED_SECONDS):
            # Time spent queueing for a core is the doing of other processes.
            queued = self._child.queued_seconds()
            self._wall_from += min(max(queued - self._queued_from, 0), waited)
            self._queued_from, waited = queued, time.monotonic() - self._wall_from
        return wall.overrun(False, waited) if waited > wall.left else None

    def stop(self) -> None:
        """CPU time that `overrun` has yet to see is charged at a later stop."""
        waited = time.monotonic() - self._wall_from
        self.waited_in_all += waited
        self._cpu.charge(self._cpu_now - self._cpu_from, self._requests)
        self._wall.charge(waited, self._requests)
        self._cpu_from = self._cpu_now
