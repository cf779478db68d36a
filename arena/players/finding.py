"""Finds the bot that a name stands for: a built-in, a file, a folder, an import path or a genome."""

import importlib.util
import inspect
import re
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import Field

from arena.config.document import Document, read_document
from arena.config.section import KeyProblem, Section, match_word
from arena.errors import ArenaError, suggestion
from arena.games.conditions import Conditions
from arena.games.registry import base_of, find_game, game_names
from arena.locations import BUILT_IN_BOTS
from arena.players.bot import Bot, declared
from arena.players.bot_files import main_file
from arena.players.carried_files import carries, place_and_class, unpack
from arena.players.declarations import Gene, Setting
from arena.players.left_out import require_needed_files
from arena.players.loading import Source, load_class, require_filled_memories
from arena.players.trust import ADVICE, is_trusting

_SLOW_BOTS = BUILT_IN_BOTS / "slow"
"""They play only where they are named."""
GENOME_SUFFIXES = (".yaml", ".yml", ".json")
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
_IMPORT_PATH = re.compile(r"[^\W\d]\w*(\.\w+)*(:\w+)?")


@dataclass(frozen=True)
class ResolvedBot:
    """A bot, with a value for each of its genes and settings."""

    bot: type[Bot]
    name: str
    portable: str | None = None
    """A name for its class that works from any folder, if it is built in or installed."""
    source: Source = field(default_factory=Source)
    genes: dict[str, Any] = field(default_factory=dict)
    """Only those that were given."""
    settings: dict[str, Any] = field(default_factory=dict)
    bred_for: Conditions | None = None
    read_from: Path | None = None
    """The genome or the table that gave it its values."""

    def given(self, genes: dict[str, Any], settings: dict[str, Any]) -> "ResolvedBot":
        """Raises KeyProblem for a value that the class doesn't accept."""
        if self.bot._unfit:  # its declarations are unknown, and it won't play
            return self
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

    def is_at_home(self, conditions: Conditions) -> bool:
        """Whether these are the rules that it was bred for, if it names any."""
        return not self.bred_for or self.bot._suits(self.bred_for, conditions)

    def all_of(self, kind: type[Gene] | type[Setting]) -> dict[str, Any]:
        given = self.genes if kind is Gene else self.settings
        return {name: given.get(name, each.default) for name, each in declared(self.bot, kind).items()}


class GenomeFile(Section):
    """A YAML file that names a bot and gives values for its genes, such as a champion.yaml."""

    bot: str
    game: str | None = None
    name: str | None = None
    genes: dict[str, Any] = Field({})
    settings: dict[str, Any] = Field({})
    bred_for: dict[str, Any] | None = None
    """The game's sections of a config, and `tables.seats`."""
    files: dict[str, Any] | None = None
    """The bot's own code and data, by path. They are used if `bot` names them."""


class WrongGame(ArenaError):
    """The bot may be sound, and play another game."""


class NoSuchBot(WrongGame):
    """The name may be that of another game's bot."""


Load = Callable[[Source], type[Bot]]
Reference = str | Path | type[Bot] | dict[str, Any]
"""A dict holds what a genome's file would."""


def find_bot(reference: Reference, game: str, base: Path, load: Load = load_class) -> ResolvedBot:
    """`base` is the folder that a relative path starts from, and `load` gets the class of a user's bot."""
    load = partial(_load_if_whole, load)
    if inspect.isclass(reference):  # one from `built_in` is in no file, so it goes by its name
        reference = vars(reference).get("_built_in", reference)
    if inspect.isclass(reference):
        require_filled_memories(reference)
        found = ResolvedBot(reference, reference.__name__)
    elif isinstance(reference, dict):
        found = _read_genome(Document(deepcopy(reference)), game, base, load)
    else:
        found = _find(str(reference), game, base, load)
    if found.bot.act is Bot.act:
        raise ArenaError(f"{found.bot.__name__} has no act(self, view) method.")
    if not plays(found.bot, game):
        is_known = any(match_word(each, game_names()) for each in games_of(found.bot))
        hint = "" if is_known else " Give that game's file, as with --game."
        raise WrongGame(f"{found.name} plays {' and '.join(games_of(found.bot))}, not {game}.{hint}")
    return found


def _load_if_whole(load: Load, source: Source) -> type[Bot]:
    if source.file:
        require_needed_files(source.file)
    return load(source)


def game_for(reference: Reference, base: Path, load: Load = load_class) -> str:
    """The game that a genome names, or else the first that the bot plays, hold'em before the others."""
    if named := _game_named_in(reference, base):
        return named
    errors = []
    for game in dict.fromkeys(["holdem", *game_names()]):
        try:
            find_bot(reference, game, base, load)
        except ArenaError as error:
            errors.append(error)
        else:
            return game
    raise min(errors, key=_blames_the_game)


def _genome_in(reference: Reference, base: Path) -> Document | None:
    if isinstance(reference, dict):
        return Document(deepcopy(reference))
    text = str(reference).strip()
    is_genome = text.lower().endswith(GENOME_SUFFIXES) and _find_program(text, base) is None
    return read_document(_path(text, base), "genome") if is_genome else None


def _game_named_in(reference: Reference, base: Path) -> str | None:
    document = _genome_in(reference, base)
    if not document:
        return None
    named = document.validate(GenomeFile).game
    with document.blaming("game"):
        try:
            return find_game(named).name if named and not named.endswith(".py") else None
        except ArenaError as error:
            raise ArenaError(f"{error} For a game of your own, give its file with --game.") from None


def _blames_the_game(error: BaseException | None) -> bool:
    """Pointing at a line of a genome raises a new error from the first."""
    return error is not None and (isinstance(error, WrongGame) or _blames_the_game(error.__context__))


def rules_bred_for(reference: Reference, game: str, base: Path) -> dict[str, Any]:
    """As parts of a config, or none. The bot's code isn't loaded, since it may be meant for a sandbox."""
    built_in = built_in_files(game)
    name = match_word(reference, built_in)
    document = _genome_in(built_in[name] if name else reference, base)
    conditions = _open_genome(document, game)[1] if document else None
    return conditions.as_config() if conditions else {}


def games_of(bot: type[Bot]) -> tuple[str, ...]:
    return (bot.game,) if isinstance(bot.game, str) else tuple(bot.game or ())


def plays(bot: type[Bot], game: str) -> bool:
    return bot.game is None or any(match_word(each, games_of(bot)) for each in (game, base_of(game)))


def built_in_files(game: str) -> dict[str, Path]:
    """The game's own bots, and those of the common and the slow ones that play it."""
    common, slow = (
        sorted(file for file in folder.glob("[!_]*.py") if plays(load_class(Source(file)), game))
        for folder in (BUILT_IN_BOTS / "common", _SLOW_BOTS)
    )
    own = (BUILT_IN_BOTS / base_of(game).replace("-", "_")).glob("[!_]*.*")
    return {file.stem.replace("_", "-"): file for file in [*common, *sorted(own), *slow]}


def can_play(reference: str | type[Bot], conditions: Conditions) -> bool:
    """For going through the built-in bots, of which some are slow, or made for one kind of table."""
    bot = find_bot(reference, conditions.game.name, BUILT_IN_BOTS).bot
    return not (bot.folder == _SLOW_BOTS or bot._refusal(conditions))


def built_ins_for(conditions: Conditions) -> list[str]:
    return [name for name in built_in_files(conditions.game.name) if can_play(name, conditions)]


def _find(reference: str, game: str, base: Path, load: Load) -> ResolvedBot:
    text = reference.strip()
    if program := _find_program(text, base):
        return program
    file, class_name = place_and_class(text)
    if not (file.lower().endswith(".py") or ("/" in file and _path(file, base).is_dir())):
        file, class_name = text, None
    path = _path(file, base)
    if path.suffix.lower() in (".py", *_TABLE_SUFFIXES) and not path.is_file():
        near = [each.name for each in path.parent.glob(f"*{path.suffix}")]
        raise ArenaError(f"There is no file {path}." + (f" {suggestion(path.name, near)}" if near else ""))
    if path.suffix.lower() == ".py":
        bot = load(Source(path, class_name))
        return ResolvedBot(bot, class_name or path.stem, source=bot._source)
    if path.suffix.lower() in GENOME_SUFFIXES:
        return _read_genome(read_document(path, "genome"), game, path.parent, load)
    if path.suffix.lower() in _TABLE_SUFFIXES:
        return _read_table(path, game)
    built_in = built_in_files(game)
    if name := match_word(text, built_in):
        found = _find(str(built_in[name]), game, base, load_class)
        return replace(found, name=name, portable=found.portable or name)
    if path.is_dir() and (main := main_file(path)):
        source = Source(main, class_name, path)
        return ResolvedBot(load(source), path.name, source=source)
    package = re.split("[.:]", text)[0]
    if (
        _IMPORT_PATH.fullmatch(text)
        and not path.is_dir()
        and (package == "__main__" or importlib.util.find_spec(package))  # a prompt's has no spec
    ):
        bot = load(Source(import_path=text))
        return ResolvedBot(bot, bot.__name__, portable=text)
    if path.is_dir():
        raise ArenaError(f"The folder {path} needs a bot.py, or just one Python file.")
    beside = f"{text}.py" if path.with_name(f"{path.name}.py").is_file() else None
    hint = f"Did you mean the file '{beside}'?" if beside else suggestion(text, built_in)
    raise NoSuchBot(f"There is no {game} bot named {text!r}. {hint}")


def _find_program(text: str, base: Path) -> ResolvedBot | None:
    """`acpc`, `acpc:COMMAND` or `acpc:PORT`."""
    kind, _, rest = text.partition(":")
    if kind.lower() != "acpc":
        return None
    from arena.players.adapters.acpc.program import program_named  # it loads hold'em

    bot, name, settings = program_named(rest.strip(), base)
    return ResolvedBot(bot, name, portable="acpc").given({}, settings)


def _path(text: str, base: Path) -> Path:
    return (base / Path(text.replace("\\", "/")).expanduser()).resolve()


def _open_genome(document: Document, game: str) -> tuple[GenomeFile, Conditions | None]:
    genome = document.validate(GenomeFile)
    with document.blaming("game"):
        if genome.game and not match_word(genome.game, [game, base_of(game)]):
            raise ArenaError(f"this genome is for {genome.game}, not {game}.")
    with document.blaming("bred_for"):
        home = find_game(genome.game or game)
        bred_for = None if genome.bred_for is None else Conditions.of_genome(home, genome.bred_for)
    return genome, bred_for


def _read_genome(document: Document, game: str, base: Path, load: Load) -> ResolvedBot:
    (genome, bred_for), file = _open_genome(document, game), document.file
    if genome.files and carries(genome.files, genome.bot):
        place, class_name = place_and_class(genome.bot)
        with document.blaming("files"):
            path = unpack(genome.files, place, from_a_file=bool(file))
        with document.blaming("bot"):
            found = _load_carried(path, class_name, len(genome.files) > 1, load)
    else:
        with document.blaming("bot"):
            if genome.bot.lower().endswith(GENOME_SUFFIXES):
                raise ArenaError("a genome names a bot's class, not another genome.")
            try:
                found = _find(genome.bot, game, base, load)
            except NoSuchBot as error:
                if not file:
                    raise
                raise WrongGame(f"{error} If it is a folder, it has to lie beside {file.name}.") from None
            if found.bot._unconfinable and not is_trusting():
                raise ArenaError(f"this genome starts an outside program, which has no sandbox. {ADVICE}")
    with document.blaming():
        found = found.given(genome.genes, genome.settings)
    name = genome.name or (file.stem if file else found.name)
    return replace(found, name=name, bred_for=bred_for, read_from=file)


def _load_carried(path: Path, class_name: str | None, has_neighbours: bool, load: Load) -> ResolvedBot:
    """A file with neighbours stands for its folder, or in the sandbox it couldn't read them."""
    if path.is_file():
        is_main = has_neighbours and main_file(path.parent) == path
        source = Source(path, class_name, path.parent if is_main else None)
    elif main := main_file(path):
        source = Source(main, class_name, path)
    else:
        raise ArenaError("its folder needs a bot.py, or just one Python file.")
    bot = load(source)
    return ResolvedBot(bot, class_name or path.stem, source=bot._source)


def _read_table(file: Path, game: str) -> ResolvedBot:
    table = find_game(game).bot_from_file(file)
    if table is None:
        raise WrongGame(f"{file.name} is a table, and {game} has no bot that plays from one.")
    found = _find(table[0], game, file.parent, load_class).given({}, table[1])
    return replace(found, name=file.stem, read_from=file)
