"""The code and data that a genome carries under `files`, so that it is one file to hand on.

Nothing here runs any of that code.
"""

import ast
import base64
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

import yaml
from filelock import FileLock

from arena.compiling.cache import digest
from arena.config.yaml_text import MAX_BYTES, dump_yaml
from arena.errors import ArenaError
from arena.locations import cache_folder
from arena.players.bot_files import data_named_in, files_under, main_file
from arena.players.left_out import listing_beside, select
from arena.players.trust import UNTRUSTED, was_bred_here

Files = Mapping[str, Any]
"""By path: a file's text, or {"base64": ...} if it isn't UTF-8."""

MAX_FILES = 1000
_MAX_PATH_BYTES, _MAX_LEVELS = 250, 20


def place_and_class(bot: str) -> tuple[str, str | None]:
    """Splits a name such as bots/mine.py:Wary."""
    found = re.fullmatch(r"(.+):(\w+)", bot)
    return (found[1], found[2]) if found else (bot, None)


def files_to_carry(run: Path, bot: str) -> dict[str, Any]:
    return {name: _as_written(content) for name, content in contents_to_carry(run, bot).items()}


def contents_to_carry(run: Path, bot: str) -> dict[str, bytes]:
    """A bot's own files, from a run folder's copies, where its rivals' lie too. A built-in bot has none."""
    path = run / place_and_class(bot)[0]
    main = main_file(path) if path.is_dir() else path
    if not (main and main.is_file()):
        return {}
    selection = select(main.parent, files_under(path) if path.is_dir() else _with_neighbours(main), main)
    contents = {file: file.read_bytes() for file in selection.kept}
    listing = listing_beside(main)
    if listing.is_file():
        contents[listing] = listing.read_bytes()
    elif selection.left_out:
        contents[listing] = selection.listing.encode(errors="replace")
    return {file.relative_to(run).as_posix(): content for file, content in contents.items()}


def _with_neighbours(main: Path) -> list[Path]:
    modules, beside = [main], files_under(main.parent)
    for module in modules:
        names = _imported_names(module)
        modules += [
            file
            for file in beside
            if file.suffix == ".py"
            and file not in modules
            and file.relative_to(main.parent).parts[0].removesuffix(".py") in names
        ]
    return list(dict.fromkeys([*modules, *sorted(data_named_in(modules, main.parent))]))


def _imported_names(module: Path) -> set[str]:
    """The first part of each."""
    names: list[str] = []
    with suppress(SyntaxError, ValueError):  # it imports nothing, and loading it will say why
        for node in ast.walk(ast.parse(module.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module:
                names.append(node.module)
            elif isinstance(node, ast.Import | ast.ImportFrom):
                names += [each.name for each in node.names]
    return {name.partition(".")[0] for name in names}


def _as_written(content: bytes) -> str | dict[str, str]:
    with suppress(UnicodeDecodeError):
        if b"\0" not in content:
            return content.decode()
    return {"base64": base64.encodebytes(content).decode()}


def _content(written: Any) -> bytes:
    match written:
        case str():
            return written.encode()
        case {"base64": str(encoded)} if len(written) == 1:
            return base64.b64decode("".join(encoded.split()), validate=True)
    raise ValueError("it should be text, or {base64: ...}")


class _Dumper(yaml.SafeDumper):
    """Writes code as it would be read. Anything but plain ASCII is escaped, so no encoding can change it."""


def _style_for(text: str) -> str | None:
    return None if text in ("files", "base64") else "|" if "\n" in text else '"'


_Dumper.add_representer(
    str,
    lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, _style_for(text)),
)


def genome_text(genome: Mapping[str, Any], files: Files, heading: str = "") -> str | None:
    """None if it would be too large to read back."""
    if len(files) > MAX_FILES or sum(len(str(each)) for each in files.values()) > MAX_BYTES:
        return None
    text = heading + dump_yaml(dict(genome))
    if files:
        text += yaml.dump({"files": dict(files)}, Dumper=_Dumper, sort_keys=False, width=110)
    return text if len(text.encode()) <= MAX_BYTES else None


def carries(files: Files, bot: str) -> bool:
    place = place_and_class(bot)[0]
    return (place.endswith(".py") and place in files) or any(name.startswith(f"{place}/") for name in files)


def unpacked_root() -> Path:
    return cache_folder() / "genomes"


def unpack(files: Files, place: str, from_a_file: bool) -> Path:
    """Returns where the bot's file or folder now is: in a folder of the cache that holds nothing else."""
    is_file = place in files
    top = PurePosixPath(place).parent if is_file else PurePosixPath(place)
    contents: dict[PurePosixPath, bytes] = {}
    room = MAX_BYTES
    if len(files) > MAX_FILES:
        raise ArenaError(f"a genome may carry {MAX_FILES:,} files, not {len(files):,}.")
    for name, written in files.items():
        if not (_is_plain_path(name) and PurePosixPath(name).parent.is_relative_to(top)):
            raise ArenaError(f"{name[:60]!r} should be a plain path within the bot's folder.")
        try:
            contents[PurePosixPath(name).relative_to(top)] = content = _content(written)
        except ValueError as error:
            raise ArenaError(f"{name} can't be read: {error}.") from None
        room -= len(content)
        if from_a_file and room < 0:  # YAML's aliases can repeat a text many times
            raise ArenaError(f"they come to more than the {MAX_BYTES // 10**6} MB allowed.")
    if any(parent in contents for path in contents for parent in path.parents):
        raise ArenaError("one name is given to a file and to a folder.")
    home = unpacked_root() / digest(place, sorted(contents.items()))
    if not was_bred_here(place, {str(top / path): content for path, content in contents.items()}):
        home /= UNTRUSTED
    folder = home / (PurePosixPath(place).stem if is_file else top.name)
    home.mkdir(parents=True, exist_ok=True)
    with FileLock(home / ".lock"):
        for path, content in contents.items():
            if not ((folder / path).is_file() and (folder / path).read_bytes() == content):
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(content)
    return folder / PurePosixPath(place).name if is_file else folder


def _is_plain_path(name: str) -> bool:
    parts = name.split("/")
    return (
        name.isprintable()
        and len(name.encode()) <= _MAX_PATH_BYTES
        and len(parts) <= _MAX_LEVELS
        and all(re.fullmatch(r"[^.:\\][^:\\]*", part) for part in parts)
    )
