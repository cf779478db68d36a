"""What is left out wherever a bot is copied or handed on: hidden files, and credentials."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from arena.credentials import holds_a_key, is_credentials
from arena.errors import ArenaError
from arena.players.trust import ADVICE, is_trusting, is_untrusted

WHY = "hidden files and credentials are never copied"
LISTING_SUFFIX = ".left-out.txt"
_NEEDED, _OTHER = "needed: ", "other: "


class Selection(NamedTuple):
    """A bot's files, sorted. Those that are left out are named from its folder."""

    kept: list[Path]
    left_out: list[str]
    needed: list[str]
    """Those of the left out that its code names or imports."""

    @property
    def listing(self) -> str:
        """It goes with the copy, as the file `listing_beside` its code."""
        lines = [(_NEEDED if name in self.needed else _OTHER) + name for name in self.left_out]
        return "\n".join([f"Left out of this copy, since {WHY}:", *lines, ""])


def select(folder: Path, files: Sequence[Path], main: Path) -> Selection:
    """The bot's main file is always kept."""
    private = [file for file in files if file != main and is_private(file)]
    kept = [file for file in files if file not in private]
    modules = [file for file in kept if private and file.suffix == ".py"]
    code = "\n".join(module.read_text(encoding="utf-8", errors="replace") for module in modules)
    names = {file: file.relative_to(folder).as_posix() for file in private}
    needed = [name for file, name in names.items() if file.is_file() and _is_used(file, code)]
    return Selection(kept, list(names.values()), needed)


def is_private(file: Path) -> bool:
    return file.name.startswith(".") or is_credentials(file) or holds_a_key(file)


def _is_used(file: Path, code: str) -> bool:
    quoted = rf"""["'/]{re.escape(file.name)}["']"""
    imported = rf"^[ \t]*(from|import) .*\b{re.escape(file.stem)}\b"
    return bool(re.search(imported if file.suffix == ".py" else quoted, code, re.MULTILINE))


def listing_beside(main: Path) -> Path:
    return main.with_name(main.stem + LISTING_SUFFIX)


def left_out_in(listing: str) -> list[str]:
    lines = (line for line in listing.splitlines() if line.startswith((_NEEDED, _OTHER)))
    return [line.partition(": ")[2] for line in lines]


def _missing_files(main: Path) -> list[str]:
    listing = listing_beside(main)
    if not listing.is_file():
        return []
    lines = listing.read_text(encoding="utf-8", errors="replace").splitlines()
    needed = [line.removeprefix(_NEEDED) for line in lines if line.startswith(_NEEDED)]
    return [name for name in needed if not (main.parent / name).exists()]


def require_needed_files(main: Path) -> None:
    """Without them a copy might play on, and otherwise than its original."""
    missing = _missing_files(main)
    if not missing:
        return
    lacks = f"uses {', '.join(missing)}, which this copy of it lacks, since {WHY}."
    if is_untrusted(main) and not is_trusting():
        raise ArenaError(
            f"{main.name} is code that a champion file carried, and it isn't known to have been bred on this "
            f"machine, so give it no key of yours. It {lacks} {ADVICE}"
        )
    if modules := [name for name in missing if name.endswith(".py")]:
        advice = f"{', '.join(modules)} must define what the bot imports from it."
    else:
        advice = "An empty file will do if the bot can go without."
    raise ArenaError(f"{main.name} {lacks} Put your own in {main.parent}. {advice}")
