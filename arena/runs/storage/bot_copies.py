"""Copies users' code into a run folder, so that the run stands without the originals."""

import logging
import shutil
from pathlib import Path
from typing import Any

from arena.credentials import holds_a_key
from arena.players.bot_files import files_of
from arena.players.finding import ResolvedBot
from arena.players.left_out import WHY, Selection, listing_beside, select
from arena.players.loading import Source
from arena.players.trust import UNTRUSTED, is_untrusted
from arena.runs.storage.cell_source import standalone_source

log = logging.getLogger(__name__)


class Copier:
    """Each method returns the name by which the copy can be found from the run folder."""

    def __init__(self, run: Path) -> None:
        self._run = run
        self._origins: list[object] = []
        self._copied: set[Path] = set()

    def bot(self, found: ResolvedBot) -> str:
        source = found.source
        if found.portable:
            return found.portable
        if source.file and source.folder:
            place = self._copy(found.bot, source.file, source.folder.name).as_posix()
        elif source.file:
            place = (self._copy(found.bot, source.file) / source.file.name).as_posix()
        else:
            return self.code(found.bot)
        return f"{place}:{source.class_name}" if source.class_name else place

    def code(self, code: Any) -> str:
        """A class or a function, from a file or a notebook's cell."""
        if files := files_of(code)[1]:
            main = vars(code).get("_source", Source()).file or files[0]
            return f"{(self._copy(code, main) / main.name).as_posix()}:{code.__name__}"
        source = standalone_source(code)
        if source is None:
            log.warning(
                "%s can't be saved as a file, so the run folder names it without holding a copy.",
                code.__name__,
            )
            return f"{code.__module__}:{code.__name__}"
        file = self._home(code) / f"{code.__name__.lower()}_code.py"
        (self._run / file).parent.mkdir(parents=True, exist_ok=True)
        (self._run / file).write_text(source, encoding="utf-8")
        return f"{file.as_posix()}:{code.__name__}"

    def game(self, reference: str) -> str:
        file = Path(reference)
        return (self._copy(file, file) / file.name).as_posix() if reference.endswith(".py") else reference

    def _copy(self, code: Any, main: Path, subfolder: str = "") -> Path:
        folder, files = files_of(code, with_hidden=True)
        home = self._home(folder) / subfolder
        selection = select(folder, files, main)
        for file in selection.kept:
            if not file.is_relative_to(self._run):
                target = self._run / home / file.relative_to(folder)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, target)
        copy = self._run / home / main.name
        if selection.left_out:
            copy.parent.mkdir(parents=True, exist_ok=True)
            listing_beside(copy).write_text(selection.listing, encoding="utf-8", errors="replace", newline="")
        if copy not in self._copied:
            self._copied.add(copy)
            _warn_of(selection, main, copy)
        return home

    def _home(self, origin: object) -> Path:
        """Files from different folders may share a name."""
        if origin not in self._origins:
            self._origins.append(origin)
        place = self._origins.index(origin)
        home = Path("bots", str(place + 1) if place else "")
        return home / UNTRUSTED if isinstance(origin, Path) and is_untrusted(origin) else home


def _warn_of(selection: Selection, main: Path, copy: Path) -> None:
    if selection.needed:
        log.warning(
            "The run's copy of %s lacks %s, since %s. To resume the run or deal it again, put your own in "
            "%s. A key that is read from the environment needs no such step.",
            main.name,
            ", ".join(selection.needed),
            WHY,
            copy.parent,
        )
    if holds_a_key(main):
        log.warning(
            "%s has a key in its code, and so has %s. Keep the run private, and have the bot read its key "
            "from the environment.",
            main,
            copy,
        )
