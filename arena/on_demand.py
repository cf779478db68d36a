"""A dictionary that makes each value when it is first asked for."""

from collections.abc import Callable
from typing import Any


class OnDemand(dict[int, Any]):
    """Its `__getitem__` is a cached function that runs no Python for a number that it has met."""

    def __init__(self, make: Callable[[Any], Any]) -> None:
        self._make = make

    def __missing__(self, key: int) -> Any:
        return self.setdefault(key, self._make(key))
