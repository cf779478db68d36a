"""Packs a bot into one upload, and unpacks a stranger's without trusting it."""

import io
import logging
import re
import stat
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from arena.config.document import read_document
from arena.config.yaml_text import dump_yaml
from arena.credentials import holds_a_key
from arena.errors import ArenaError
from arena.players.bot_files import files_under, main_file
from arena.players.carried_files import MAX_FILES, carries, place_and_class
from arena.players.finding import GENOME_SUFFIXES, GenomeFile
from arena.players.left_out import WHY, select

GENOME = "genome.yaml"
UNPACKED_TIMES = 10
"""How many times the upload limit a zip may hold."""


log = logging.getLogger(__name__)


def pack_upload(path: Path) -> tuple[str, bytes]:
    """A file's name and content. A folder is zipped, and so is a genome whose bot lies outside it."""
    if not path.exists():
        raise ArenaError(f"There is no file or folder {path}.")
    path = path.resolve()
    if path.is_dir():
        return f"{path.name}.zip", _zipped(_to_send(path, main_file(path) or path))
    if path.suffix.lower() in GENOME_SUFFIXES:
        genome = read_document(path, "genome").validate(GenomeFile)
        place = place_and_class(genome.bot)[0]
        bot = path.parent / place
        if not carries(genome.files or {}, genome.bot) and bot.exists():
            bot = bot.resolve()
            # A run folder keeps a bot with just the modules and data that it uses.
            whole = bot if bot.is_dir() else bot.parent if (path.parent / "run.log").exists() else None
            main = main_file(bot) or bot if bot.is_dir() else bot
            sent = _to_send(whole, main) if whole else {bot.name: _read_main(bot)}
            files = {f"bot/{name}": content for name, content in sent.items()}
            genome.bot = ("./bot" if bot.is_dir() else f"bot/{bot.name}") + genome.bot.removeprefix(place)
            return f"{path.stem}.zip", _zipped(
                files | {GENOME: dump_yaml(genome.model_dump(exclude_none=True)).encode()}
            )
    return path.name, _read_main(path)


def _to_send(folder: Path, main: Path) -> dict[str, bytes]:
    selection = select(folder, files_under(folder, with_hidden=True), main)
    files = {
        file.relative_to(folder).as_posix(): _read_main(file) if file == main else file.read_bytes()
        for file in selection.kept
    }
    if selection.needed:
        raise ArenaError(
            f"{main.name} uses {', '.join(selection.needed)}, which can't be sent, since {WHY}. "
            "A league's bots can't connect to anything, so have it do without. "
            "If that is no secret, give it another name."
        )
    if selection.left_out:
        log.warning(
            "Sending %s. Left out, since %s: %s.", ", ".join(files), WHY, ", ".join(selection.left_out)
        )
    return files


def _read_main(file: Path) -> bytes:
    """It can't be left out."""
    if holds_a_key(file):
        raise ArenaError(
            f"{file.name} has a key in it, which the league's host would get. "
            "Take it out: a league's bots can't connect to anything."
        )
    return file.read_bytes()


def _zipped(files: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def stored_name(name: str) -> str | None:
    """Of an upload that is one file."""
    suffix = PurePosixPath(name).suffix.lower()
    return "bot.py" if suffix == ".py" else GENOME if suffix in GENOME_SUFFIXES else None


def unpack_upload(name: str, content: bytes, most_bytes: int) -> dict[str, bytes]:
    """Its files, by safe relative paths."""
    if kept := stored_name(name):
        return {kept: content}
    if PurePosixPath(name).suffix.lower() != ".zip":
        raise ArenaError(
            f"An upload is a .py file, a genome in .yaml, or a .zip of a folder, not {name[:60]!r}."
        )
    try:
        files = _unzipped(content, most_bytes * UNPACKED_TIMES)
    except (
        zipfile.BadZipFile,
        zlib.error,
        RuntimeError,
        ValueError,
        EOFError,
        OverflowError,
        OSError,
    ) as error:
        raise ArenaError(f"The zip can't be read: {error}.") from None
    while len({path.parts[0] for path in files}) == 1 and all(len(path.parts) > 1 for path in files):
        files = {PurePosixPath(*path.parts[1:]): data for path, data in files.items()}
    folders = {str(parent).casefold() for path in files for parent in path.parents}
    if len({str(path).casefold() for path in files} - folders) < len(files):
        raise ArenaError("The zip has two files or folders with the same name.")
    return {str(path): data for path, data in files.items()}


def _unzipped(content: bytes, room: int) -> dict[PurePosixPath, bytes]:
    files, limit = dict[PurePosixPath, bytes](), room
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        for member in archive.infolist():
            path = PurePosixPath(member.filename.replace("\\", "/"))
            if (
                path.is_absolute()
                or ".." in path.parts
                or re.search(r"[:\x00-\x1f]", member.filename)
                or stat.S_ISLNK(member.external_attr >> 16)
            ):
                raise ArenaError(
                    f"The zip holds a link, or a path that leads out of it: {member.filename[:60]!r}."
                )
            if member.filename[-1:] in "/\\" or any(
                part[0] == "." or part in ("__MACOSX", "__pycache__") for part in path.parts
            ):
                continue
            if (
                len(files) == MAX_FILES
                or not 0 < len(path.parts) <= 20
                or len(member.filename.encode()) > 250
            ):
                raise ArenaError(
                    f"A zip may hold {MAX_FILES:,} files, with paths of 250 bytes and 20 levels."
                )
            # Only these unpack by steps.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ArenaError("The zip should use ordinary (deflate) compression.")
            with archive.open(member) as stream:
                files[path] = stream.read(room + 1)  # its stated size isn't believed
            room -= len(files[path])
            if room < 0:
                raise ArenaError(f"The zip unpacks to more than the {limit / 10**6:g} MB allowed.")
    return files
