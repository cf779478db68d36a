"""Copies users' bots into a run folder, so that the run stands without the originals."""

import logging
import shutil
from collections.abc import Sequence
from pathlib import Path

from arena.players.finding import Found
from arena.players.modules import file_of, files_used_by
from arena.storage.cell_source import standalone_source

_LEFT_OUT = (".*", "__pycache__", "venv", "runs")
log = logging.getLogger(__name__)


def copy_bots(bots: Sequence[Found], run: Path) -> list[str]:
    """Returns the name by which each bot can be found from the run folder."""
    origins: list[object] = []
    references = []
    for found in bots:
        if found.portable:
            references.append(found.portable)
            continue
        file = file_of(found.bot)
        origin = found.folder or (file.parent if file else found.bot)
        origins += [origin] if origin not in origins else []
        # Files from different folders may share a name.
        home = run / "bots" / (str(origins.index(origin) + 1) if origins.index(origin) else "")
        copy = _copy_files(found, file, home) if file else _write_class(found.bot, home)
        place = copy.relative_to(run).as_posix() if copy else found.bot.__module__
        references.append(f"{place}:{found.bot.__name__}")
    return references


def _copy_files(found: Found, file: Path, home: Path) -> Path:
    if found.folder:
        target = home / found.folder.name
        outside_run = [*_LEFT_OUT, *(parent.name for parent in home.parents if parent.parent == found.folder)]
        shutil.copytree(found.folder, target, ignore=shutil.ignore_patterns(*outside_run), dirs_exist_ok=True)
        return target / file.relative_to(found.folder)
    modules = files_used_by(found.bot)
    for source in [*modules, *_data_named_in(modules, file.parent)]:
        if source.is_relative_to(file.parent):
            target = home / source.relative_to(file.parent)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
    return home / file.name


def _data_named_in(modules: list[Path], folder: Path) -> list[Path]:
    """A lone file's data can't be known for sure, but a neighbour whose name it quotes is likely to be it."""
    text = "".join(module.read_text(encoding="utf-8", errors="replace") for module in modules).replace(
        "'", '"'
    )
    return [each for each in folder.iterdir() if f'"{each.name}"' in text and each.is_file()]


def _write_class(bot: type, home: Path) -> Path | None:
    source = standalone_source(bot)
    if source is None:
        log.warning(
            "%s can't be saved as a file, so the run folder names it without holding a copy.", bot.__name__
        )
        return None
    home.mkdir(parents=True, exist_ok=True)
    file = home / f"{bot.__name__.lower()}_bot.py"
    file.write_text(source, encoding="utf-8")
    return file
