"""Sorts faults into kinds. The first few of each kind are kept in full, and the rest are counted."""

import re
from collections import defaultdict
from functools import lru_cache
from pathlib import PurePath

from arena.dealer.jobs import Fault
from arena.hosts.repeated_failures import KEPT_FAULTS

MOST_KINDS = 30
"""For one pool entry. Any further kinds are taken as one."""
OTHER_KINDS = "other kinds"
_PLACE = re.compile(r'^  File "(.*)", line (\d+)', re.MULTILINE)
_VALUES = re.compile(r"""'.*'|".*"|\[.*]|\{.*}|\(.*\)|0x\w+|-?\d[\d.]*""")


class KeptFaults:
    """Each pool entry's, in a job or in a run. The kept ones' counts add up to all that were made."""

    def __init__(self) -> None:
        self._kinds = defaultdict[int, dict[str, list[Fault]]](dict)

    def absorb(self, entry: int, kind: str, stage: str, count: int = 1) -> bool:
        """Adds to the count of a kept fault, unless there is room to keep another.

        That one is of a like stage, since an evolution that is extended forgets its closing stages.
        """
        kept = self._kinds[entry].get(self._filed_as(entry, kind), [])
        for fault in reversed(kept) if len(kept) >= KEPT_FAULTS else ():
            if fault.stage.partition(" ")[0] == stage.partition(" ")[0]:
                fault.count += count
                return True
        return False

    def keep(self, fault: Fault) -> None:
        fault.kind = self._filed_as(fault.entry, fault.kind)
        self._kinds[fault.entry].setdefault(fault.kind, []).append(fault)

    def _filed_as(self, entry: int, kind: str) -> str:
        known = self._kinds[entry]
        return kind if kind in known or len(known) < MOST_KINDS else OTHER_KINDS


@lru_cache(256)
def kind_of(method: str, problem: str, traceback: str) -> str:
    """Faults are of one kind if they are the same error from the same line, whatever the values in it."""
    line = own_line(traceback)
    if line:
        return f"{method}: {problem.partition(':')[0]} at {line}"
    without_hint = _VALUES.sub("_", problem).partition(";")[0]
    return f"{method}: {without_hint}"


def own_line(traceback: str) -> str:
    """The innermost in the bot's own folder, as in "line 7 of wary.py"; or nothing, for an illegal answer."""
    places = [(PurePath(file), line) for file, line in _PLACE.findall(traceback)]
    own = [f"line {line} of {file.name}" for file, line in places if file.is_relative_to(places[0][0].parent)]
    return own[-1] if own else ""
