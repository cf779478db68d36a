"""A hand as `arena replay` prints it, in words or as data."""

import json
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from arena.interop.recorded import Checked

MORE = "There are more: see --limit and --hand."


def in_lines(title: str, checked: "Checked", remarks: Sequence[str] = ()) -> str:
    problem = [f"But {checked.problem}."] if checked.problem else []
    return "\n".join([title, *checked.narration(), *problem, *remarks, ""])


def as_row(label: str, checked: "Checked", file: Path | None, remarks: Sequence[str] = ()) -> dict[str, Any]:
    """There is no file for a hand that was dealt again."""
    record = json.loads(json.dumps(checked.record, default=_plain), parse_constant=str)
    words = {"lines": checked.narration(), "problem": checked.problem, "remarks": list(remarks)}
    data = {"players": list(checked.players), "won": checked.won, "record": record}
    return {"hand": label, **words, "file": file and str(file), **data}


def _plain(value: object) -> float | str:
    """TOML has exact decimals, and dates."""
    return float(value) if isinstance(value, Decimal) else str(value)
