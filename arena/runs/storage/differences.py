"""Finds where two pieces of stored data differ, and says so in words."""

import math
from collections.abc import Iterator
from typing import Any

from arena.config.yaml_text import Keys
from arena.runs.storage.database import Row

_ROUNDING = 1e-9
"""Processors and libraries add in different orders, which changes a figure's last digits."""


def unequal_parts(first: Any, second: Any, *keys: str | int) -> Iterator[tuple[Keys, Any, Any]]:
    """The keys that lead to each value that differs, and both values. A missing one is None."""
    if isinstance(first, dict) and isinstance(second, dict):
        for key in first | second:
            yield from unequal_parts(first.get(key), second.get(key), *keys, key)
    elif isinstance(first, list) and isinstance(second, list) and len(first) == len(second):
        for index, values in enumerate(zip(first, second, strict=True)):
            yield from unequal_parts(*values, *keys, index)
    elif first != second:
        yield keys, first, second


def first_difference(first: Any, second: Any) -> str | None:
    """One that is more than rounding, as in "genes.nerve is 30, against 35"."""
    for keys, own, theirs in unequal_parts(first, second):
        if not _differ_by_rounding(own, theirs):
            return f"{'.'.join(map(str, keys))} is {_in_words(own)}, against {_in_words(theirs)}"
    return None


def table_difference(name: str, first: list[Row], second: list[Row]) -> str | None:
    """Columns that only the second has aren't compared, since a later release may add some."""
    for number, (own, theirs) in enumerate(zip(first, second, strict=False), 1):
        if difference := first_difference(own, {column: theirs.get(column) for column in own}):
            row = f"row {number:,} ({own['name']})" if "name" in own else f"row {number:,}"
            return f"In {name}, {row}: {difference}."
    if len(first) != len(second):
        return f"The number of rows in {name} is {len(first):,}, against {len(second):,}."
    return None


def _differ_by_rounding(own: Any, theirs: Any) -> bool:
    if not (isinstance(own, float) and isinstance(theirs, float)):
        return False
    both_unknown = math.isnan(own) and math.isnan(theirs)
    return both_unknown or math.isclose(own, theirs, rel_tol=_ROUNDING, abs_tol=_ROUNDING)


def _in_words(value: Any) -> str:
    if value is None:
        return "missing"
    if isinstance(value, dict | list):
        return f"{len(value):,} values"
    if isinstance(value, str) and len(value) > 60:
        return f"a text of {len(value):,} characters"
    return f"{value:.11g}" if isinstance(value, float) else str(value)
