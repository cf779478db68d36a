"""A folder for a command's results where they are no run: a learned table, or a list of matches."""

from pathlib import Path

from arena.errors import ArenaError
from arena.storage.run_folder import _claim, _claim_new


def claim_result_folder(out: str | Path | None, label: str) -> Path:
    """As for a run: an empty or new folder, by default under runs/."""
    try:
        return _claim_new(label) if out is None else _claim(Path(out).expanduser())
    except OSError as error:
        raise ArenaError(f"Can't make the folder {error.filename}: {error.strerror}.") from None
