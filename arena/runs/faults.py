"""The few of each bot's faults that are kept in full."""

import logging
from collections import Counter
from collections.abc import Sequence

from arena.dealer.jobs import Fault
from arena.dealer.layout import KEPT_FAULTS
from arena.errors import ArenaError

log = logging.getLogger(__name__)


class FaultBook:
    """Keeps each pool entry's first faults, in the order of the jobs, whichever worker met them."""

    def __init__(self, stop_on_fault: bool) -> None:
        self.kept: list[tuple[str, Fault]] = []
        self._counts: Counter[int] = Counter()
        self._stop_on_fault = stop_on_fault

    def restore(self, kept: Sequence[tuple[str, Fault]]) -> None:
        self.kept = list(kept)
        self._counts = Counter(fault.entry for _, fault in kept)

    def add(self, faults: Sequence[Fault], names: Sequence[str]) -> None:
        for fault in faults:
            name = names[fault.player]
            self._counts[fault.entry] += 1
            if self._counts[fault.entry] <= KEPT_FAULTS:
                self.kept.append((name, fault))
                log.info("Fault by %s", fault.describe(name))
            if self._stop_on_fault:
                raise ArenaError(f"Stopped at a fault by {fault.describe(name)}")
