"""Puts a bot's failures into words, without formatting the same traceback again at every decision."""

from collections import Counter
from collections.abc import Callable, Hashable
from traceback import walk_tb

from arena.hosts.python import Failure

KEPT_FAULTS = 10
"""How many of a bot's faults of each kind are kept in full."""
_MOST_PLACES = 1000


class RepeatedFailures:
    """One bot's. Once enough from one place have been kept, the next are only counted, so old words do."""

    def __init__(self, describe: Callable[[int, object], Failure]) -> None:
        self._describe, self._counts = describe, Counter[Hashable]()
        self._words: dict[Hashable, Failure] = {}

    def describe(self, answer: int, failure: object) -> Failure:
        if not isinstance(failure, BaseException) or len(self._counts) > _MOST_PLACES:
            return self._describe(answer, failure)
        lines = [(frame.f_code.co_filename, line) for frame, line in walk_tb(failure.__traceback__)]
        place = type(failure).__name__, *lines
        self._counts[place] += 1
        if self._counts[place] <= KEPT_FAULTS:
            self._words[place] = self._describe(answer, failure)
        return self._words[place]
