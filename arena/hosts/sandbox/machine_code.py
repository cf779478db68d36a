"""Has a sandboxed bot compiled once a version, in a process of its own that is shown no card of a run.

The dealer keeps the result as bytes that it never reads, under a digest that it works out itself, and hands
them only to later processes of the same files.
"""

import hashlib
import inspect
import json
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from filelock import FileLock
from numba.core.registry import cpu_target

from arena.compiling.cache import digest, source_digest
from arena.games.registry import find_game
from arena.games.ruleset import find_ruleset
from arena.hosts.python import MAX_FAULT_TEXT
from arena.hosts.sandbox.messages import Assignment, MachineCode
from arena.hosts.sandbox.process import BotProcess, Breached
from arena.hosts.sandbox.proxy import SandboxedBotProxy, source_of
from arena.hosts.sandbox.settings import Sandbox
from arena.locations import PACKAGE, cache_folder
from arena.players.bot_files import files_under
from arena.players.loading import Source
from arena.players.spec import BotSpec
from arena.progress import announce
from arena.user_files import local_path

_versions: WeakKeyDictionary[BotSpec, str] = WeakKeyDictionary()
_mishaps: dict[str, MachineCode] = {}
"""By version. A kill or a timeout may not come again, so it isn't stored; but this process doesn't retry."""
_forgotten: set[str] = set()


def machine_code_of(spec: BotSpec, game: str, limits: Sandbox, rules: str) -> MachineCode:
    """It is empty for a bot that isn't marked to be compiled. `rules` are those of its trial, as JSON."""
    if not (getattr(spec.bot, "_asks_to_be_compiled", False) and limits.compile_seconds):
        return MachineCode()
    if spec not in _versions:
        _versions[spec] = _version(spec, game, limits, rules)
    version = _versions[spec]
    _folder().mkdir(exist_ok=True)
    file = _folder() / f"{version}-{digest(rules, dict(spec.settings))}.json"
    with FileLock(_folder() / f"{version}.lock"):
        if version in _mishaps:
            return _mishaps[version]
        if stored := _read(file):
            return stored
        earlier = (each for each in map(_read, _files_of(version)) if each and each.code)
        code = next(earlier, MachineCode())
        if not code.code:
            announce(f"Compiling {spec.name} in its sandbox (once for each version)")
        try:
            made = _compile(spec, BotProcess(game, limits, rules), code)
        except Breached as breach:
            return _mishaps.setdefault(
                version, MachineCode(problem=f"While it was being compiled, it {breach}.")
            )
        file.write_text(json.dumps(made))
        return made


def is_marked_wholly_compiled(spec: BotSpec) -> bool:
    if issubclass(spec.bot, SandboxedBotProxy):
        return spec.bot._asks_to_be_wholly_compiled
    return spec.is_wholly_compiled


def needs_no_python(spec: BotSpec, game: str, limits: Sandbox, rules: str) -> bool:
    """Whether all of a bot's methods play as machine code, in the sandbox or as a built-in in the dealer."""
    if not is_marked_wholly_compiled(spec):
        return False
    return not issubclass(spec.bot, SandboxedBotProxy) or bool(
        machine_code_of(spec, game, limits, rules).code
    )


def forget_machine_code(spec: BotSpec) -> None:
    """For code that its process couldn't load, as when a library has changed. A bot can't do this twice."""
    if (version := _versions.get(spec)) and version not in _forgotten:
        _forgotten.add(version)
        for file in _files_of(version):
            file.unlink(missing_ok=True)


def _folder() -> Path:
    return cache_folder() / "sandboxed"


def _files_of(version: str) -> list[Path]:
    """One for each of its trials."""
    return sorted(_folder().glob(f"{version}-*.json"))


def _read(file: Path) -> MachineCode | None:
    try:
        return MachineCode(*json.loads(file.read_text()))
    except (FileNotFoundError, ValueError, TypeError):
        return None


def _compile(spec: BotSpec, process: BotProcess, earlier: MachineCode) -> MachineCode:
    source, settings = source_of(spec.bot), dict(spec.settings)
    try:
        process.load(Assignment(source, spec.name, settings=settings, machine_code=earlier, compiles=True))
        words = process.compile()
    finally:
        process.end()
    printable = "".join(each for each in str(words.get("problem", "")) if each.isprintable() or each == "\n")
    return MachineCode(str(words.get("code", "")), printable[-MAX_FAULT_TEXT:])


def _version(spec: BotSpec, game: str, limits: Sandbox, rules: str) -> str:
    """Numbers among the settings aren't compiled in. The limits count, since a compile error is kept too."""
    source = source_of(spec.bot)
    settings = {
        name: type(value) if type(value) in (bool, int, float) else value
        for name, value in spec.settings.items()
    }
    played = find_ruleset(find_game(game), None, json.loads(rules)).game
    game_file = local_path(Path(inspect.getfile(type(played))))
    processor = cpu_target.target_context.codegen().magic_tuple()
    ours = _arena_digest(), game, source_digest(game_file), played.view_type.__qualname__, processor
    return digest(ours, source, _files_digest(source), settings, limits)


def _files_digest(source: Source) -> str:
    files = files_under(source.folder) if source.folder else [source.file] if source.file else []
    return digest([(file, hashlib.blake2b(file.read_bytes()).digest()) for file in files])


@cache
def _arena_digest() -> str:
    """A bot may compile any part of Arena into itself."""
    return digest([hashlib.blake2b(file.read_bytes()).digest() for file in sorted(PACKAGE.rglob("*.py"))])
