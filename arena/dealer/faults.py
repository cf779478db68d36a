"""Words for what a bot did wrong, and the few of each bot's faults that are kept."""

import logging
import reprlib
from collections import Counter
from collections.abc import Sequence

from arena.dealer.jobs import Fault
from arena.dealer.layout import KEPT_FAULTS
from arena.errors import ArenaError
from arena.games.actions import FAILED, NOT_AN_ACTION, Action
from arena.players.tracebacks import own_traceback

_MAX_TEXT = 4000
log = logging.getLogger(__name__)


def problem_and_traceback(answer: int, failure: object) -> tuple[str, str]:
    if answer == FAILED and isinstance(failure, BaseException):
        traceback = own_traceback(failure)[-_MAX_TEXT:]
        return f"raised {traceback.splitlines()[-1][:200]}", traceback
    if answer == FAILED:
        return "raised an exception in compiled code; remove @compiled to see where", ""
    if answer == NOT_AN_ACTION:
        return f"returned {reprlib.repr(failure)}, which is not an action", ""
    return f"returned {Action(answer)}, which isn't allowed here", ""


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
