"""Writing a run's files so that a crash never leaves half of one."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from arena.runs.storage.database import Row
from arena.whole_files import replacing

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_whole(file: Path, text: str) -> None:
    with replacing(file) as partial:
        partial.write_text(text, encoding="utf-8", newline="")


def as_csv(rows: Sequence[Row]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(_inert, rows[0] if rows else []))
    writer.writerows(map(_inert, row.values()) for row in rows)
    return text.getvalue()


def _inert(value: Any) -> Any:
    """A spreadsheet would run a name such as =SUM(...) as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
