"""Finds the bot that a name stands for: a built-in, a file, a folder, an import path or a genome."""

import importlib
import inspect
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import ModuleType
from typing import Any

from pydantic import Field

from arena.config.document import read_document
from arena.config.section import KeyProblem, Section, match_word
from arena.errors import ArenaError, suggestion
from arena.games.registry import find_game
from arena.locations import BUILT_IN_BOTS
from arena.players.bot import Bot, declared
from arena.players.declarations import Gene, Setting
from arena.players.modules import import_file
from arena.players.tracebacks import own_traceback

_GENOME_SUFFIXES = (".yaml", ".yml", ".json")
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
_FILE_AND_CLASS = re.compile(r"(.+\.py):(\w+)", re.IGNORECASE)
_IMPORT_PATH = re.compile(r"[^\W\d]\w*(\.\w+)*(:\w+)?")


@dataclass(frozen=True)
class Found:
    """A bot, with a value for each of its genes and settings."""

    bot: type[Bot]
    name: str
    portable: str | None = None
    """A name for its class that works from any folder, if it is built in or installed."""
    folder: Path | None = None
    """Set if the bot is a whole folder."""
    genes: dict[str, Any] = field(default_factory=dict)
    """Only those that were given."""
    settings: dict[str, Any] = field(default_factory=dict)

    def given(self, genes: dict[str, Any], settings: dict[str, Any]) -> "Found":
        """Raises KeyProblem for a value that the class doesn't accept."""
        return replace(
            self,
            genes=self.genes | self._checked("genes", genes, Gene, Setting),
            settings=self.settings | self._checked("settings", settings, Setting, Gene),
        )

    def _checked(self, section: str, values: dict[str, Any], kind: Any, other: Any) -> dict[str, Any]:
        known, checked = declared(self.bot, kind), {}
        for name, value in values.items():
            if name not in known:
                misplaced = name in declared(self.bot, other)
                hint = (
                    f"It belongs under {other.__name__.lower()}s." if misplaced else suggestion(name, known)
                )
                raise KeyProblem(
                    f"{section}.{name}", f"{self.name} has no such {kind.__name__.lower()}. {hint}"
                )
            try:
                checked[name] = known[name].check(value)
            except ValueError as error:
                raise KeyProblem(f"{section}.{name}", str(error)) from None
        return checked

    def all_of(self, kind: type[Gene] | type[Setting]) -> dict[str, Any]:
        given = self.genes if kind is Gene else self.settings
        return {name: given.get(name, each.default) for name, each in declared(self.bot, kind).items()}


class GenomeFile(Section):
    bot: str
    game: str | None = None
    name: str | None = None
    genes: dict[str, Any] = Field({})
    settings: dict[str, Any] = Field({})


def find_bot(reference: str | Path | type[Bot], game: str, base: Path) -> Found:
    """`base` is the folder that a relative path starts from."""
    found = _find(reference, game, base)
    if found.bot.act is Bot.act:
        raise ArenaError(f"{found.bot.__name__} has no act(self, view) method.")
    if not plays(found.bot, game):
        raise ArenaError(f"{found.name} plays {' and '.join(games_of(found.bot))}, not {game}.")
    return found


def games_of(bot: type[Bot]) -> tuple[str, ...]:
    return (bot.game,) if isinstance(bot.game, str) else tuple(bot.game or ())


def plays(bot: type[Bot], game: str) -> bool:
    return bot.game is None or match_word(game, games_of(bot)) is not None


def built_in_files(game: str) -> dict[str, Path]:
    """The game's own bots, and those of the common ones that play it."""
    common = [
        file for file in (BUILT_IN_BOTS / "common").glob("*.py") if plays(_class_in_file(file, None), game)
    ]
    own = (BUILT_IN_BOTS / game.replace("-", "_")).glob("[!_]*.*")
    return {file.stem.replace("_", "-"): file for file in [*sorted(common), *sorted(own)]}


def _find(reference: str | Path | type[Bot], game: str, base: Path) -> Found:
    if inspect.isclass(reference):
        return Found(reference, reference.__name__)
    text = str(reference).strip()
    file_and_class = _FILE_AND_CLASS.fullmatch(text)
    file, class_name = file_and_class.groups() if file_and_class else (text, None)
    path = (base / Path(file.replace("\\", "/")).expanduser()).resolve()
    if path.suffix.lower() == ".py":
        return Found(_class_in_file(path, class_name), class_name or path.stem)
    if path.suffix.lower() in _GENOME_SUFFIXES:
        return _read_genome(path, game)
    if path.suffix.lower() in _TABLE_SUFFIXES:
        return _read_table(path, game)
    built_in = built_in_files(game)
    if name := match_word(text, built_in):
        found = _find(built_in[name], game, base)
        return replace(found, name=name, portable=found.portable or name)
    if path.is_dir() and (main := _main_file(path)):
        return Found(_class_in_file(main, None), path.name, folder=path)
    if _IMPORT_PATH.fullmatch(text) and (bot := _import_class(text)):
        return Found(bot, bot.__name__, portable=f"{bot.__module__}:{bot.__qualname__}")
    if path.is_dir():
        raise ArenaError(f"The folder {path} needs a bot.py, or just one Python file.")
    beside = f"{text}.py" if path.with_name(f"{path.name}.py").is_file() else None
    hint = f"Did you mean the file '{beside}'?" if beside else suggestion(text, built_in)
    raise ArenaError(f"There is no {game} bot named {text!r}. {hint}")


def _main_file(folder: Path) -> Path | None:
    files = sorted(folder.glob("*.py"))
    preferred = [folder / name for name in ("bot.py", f"{folder.name}.py", "__init__.py", "main.py")]
    return next((file for file in preferred if file in files), files[0] if len(files) == 1 else None)


def _read_genome(file: Path, game: str) -> Found:
    document = read_document(file, "genome")
    genome = document.validate(GenomeFile)
    with document.blaming("game"):
        if genome.game and not match_word(genome.game, [game]):
            raise ArenaError(f"this genome is for {genome.game}, not {game}.")
    with document.blaming("bot"):
        if genome.bot.lower().endswith(_GENOME_SUFFIXES):
            raise ArenaError("a genome names a bot's class, not another genome.")
        found = _find(genome.bot, game, file.parent)
    with document.blaming():
        return replace(found.given(genome.genes, genome.settings), name=genome.name or file.stem)


def _read_table(file: Path, game: str) -> Found:
    if not file.is_file():
        raise ArenaError(f"There is no file {file}.")
    table = find_game(game).bot_from_file(file)
    if table is None:
        raise ArenaError(f"{file.name} is a table, and {game} has no bot that plays from one.")
    return replace(_find(table[0], game, file.parent).given({}, table[1]), name=file.stem)


def _class_in_file(file: Path, name: str | None) -> type[Bot]:
    if not file.is_file():
        near = [each.name for each in file.parent.glob("*.py")]
        raise ArenaError(f"There is no file {file}." + (f" {suggestion(file.name, near)}" if near else ""))
    try:
        module = import_file(file)
    except (Exception, SystemExit) as error:
        raise ArenaError(f"Can't load {file}:\n{own_traceback(error)}") from error
    return _class_in(module, name, str(file))


def _import_class(path: str) -> type[Bot] | None:
    """Takes module:Class, module.Class or module."""
    module, _, name = path.partition(":")
    attempts = [(module, name or None)] + (
        [tuple(module.rsplit(".", 1))] if "." in module and not name else []
    )
    for module_name, class_name in attempts:
        try:
            return _class_in(importlib.import_module(str(module_name)), class_name, str(module_name))
        except ArenaError:
            raise
        except Exception as error:
            missing = isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(
                f"{error.name}."
            )
            if not missing:
                raise ArenaError(f"Can't import {module_name}:\n{own_traceback(error)}") from error
    return None


def _class_in(module: ModuleType, name: str | None, where: str) -> type[Bot]:
    bots = {
        key: value
        for key, value in vars(module).items()
        if inspect.isclass(value) and issubclass(value, Bot) and value is not Bot
    }
    if name is not None:
        if name not in bots:
            raise ArenaError(f"{where} has no bot class named {name}. {suggestion(name, bots)}")
        return bots[name]
    own = [bot for bot in bots.values() if bot.__module__ == module.__name__] or list(bots.values())
    # A class that another one extends is a base, not the bot.
    leaves = [bot for bot in dict.fromkeys(own) if not any(bot in other.__mro__[1:] for other in own)]
    if not leaves:
        raise ArenaError(f"{where} has no class that extends arena.Bot.")
    if len(leaves) > 1:
        names = ", ".join(bot.__name__ for bot in leaves)
        raise ArenaError(
            f"{where} has several bots ({names}). Name one, as in {Path(where).name}:{leaves[0].__name__}."
        )
    return leaves[0]
