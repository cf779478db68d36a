"""Which files make up a bot, so that it can be copied into a run or sent to another machine."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from arena.locations import BUILT_IN_BOTS
from arena.players.loading import Source
from arena.user_files import file_of, files_imported_by, files_used_by

_LEFT_OUT = ("__pycache__", "venv", "runs")
_IMPORTED = re.compile(rb"^[ \t]*(?:from \. import|from|import) +\.?(\w+)", re.MULTILINE)


def files_of(code: Any, with_hidden: bool = False) -> tuple[Path, list[Path]]:
    """The folder and the files of a bot's class, a function or a game's path. An installed one has none."""
    source = Source(code) if isinstance(code, Path) else vars(code).get("_source") or Source(file_of(code))
    if source.file is None:
        return BUILT_IN_BOTS, []
    if source.folder:
        return source.folder, files_under(source.folder, with_hidden)
    imported = files_imported_by(code) if isinstance(code, Path) else file_of(code) and files_used_by(code)
    if not imported:  # it was never imported here, so it stands alone
        return source.file.parent, [source.file]
    modules = [file for file in imported if file.is_relative_to(source.file.parent)]
    return source.file.parent, [*modules, *data_named_in(modules, source.file.parent)]


def main_file(folder: Path) -> Path | None:
    files = sorted(folder.glob("*.py"))
    preferred = [folder / name for name in ("bot.py", f"{folder.name}.py", "__init__.py", "main.py")]
    return next((file for file in preferred if file in files), files[0] if len(files) == 1 else None)


def with_own_folder(source: Source) -> Source:
    """For the sandbox: a bot.py that names files beside it stands for its folder, unless we work in that."""
    file = source.file
    if file is None or file.name != "bot.py" or source.class_name or Path.cwd().is_relative_to(file.parent):
        return source
    imported = {name.decode() for name in _IMPORTED.findall(file.read_bytes())}
    beside = {each.name.removesuffix(".py") for each in file.parent.iterdir() if each != file}
    needs_folder = imported & beside or set(data_named_in([file], file.parent)) - {file}
    return replace(source, folder=file.parent) if needs_folder else source


def files_under(folder: Path, with_hidden: bool = False) -> list[Path]:
    """Without other runs, or links that lead out of it. A hidden folder is never entered, only named."""
    found = []
    for parent, folders, names in os.walk(folder):
        if with_hidden:
            found += [Path(parent, name) for name in sorted([*folders, *names]) if name[0] == "."]
        folders[:] = sorted(
            name
            for name in folders
            if name[0] != "." and name not in _LEFT_OUT and not Path(parent, name, "run.log").exists()
        )
        files = (Path(parent, name) for name in sorted(names) if name[0] != ".")
        found += [file for file in files if file.is_file() and file.resolve().is_relative_to(folder)]
    return found


def data_named_in(modules: list[Path], folder: Path) -> list[Path]:
    """A lone file's data can't be known for sure, but a neighbour whose name it quotes is likely to be it."""
    text = "".join(module.read_text(encoding="utf-8", errors="replace") for module in modules).replace(
        "'", '"'
    )
    return [each for each in folder.iterdir() if f'"{each.name}"' in text and each.is_file()]
