"""Finds games: each is a folder here whose game.py defines GAME, or a user's own file that does."""

from functools import cache
from importlib import import_module
from pathlib import Path

from arena.config.section import match_word
from arena.errors import ArenaError, suggestion
from arena.games.game import AnyGame, Game
from arena.games.variants.twist import Twist
from arena.locations import PRESETS
from arena.tracebacks import own_traceback
from arena.user_files import import_file, loaded_digest, local_path, offer_to_bots

_users_games: dict[str, AnyGame] = {}
"""Those loaded so far, by name."""
_users_files: dict[AnyGame, Path] = {}


def game_names() -> list[str]:
    return sorted(file.parent.name.replace("_", "-") for file in Path(__file__).parent.glob("*/game.py"))


def game_reference(name: str, base: Path) -> str:
    """What finds the same game from any folder: its name, or its file's whole path."""
    return str((base / Path(name).expanduser()).resolve()) if name.endswith(".py") else find_game(name).name


def find_game(name: str) -> AnyGame:
    if name.endswith(".py"):
        return _load(Path(name).resolve())
    if game := _built_in(name):
        return game
    if known := match_word(name, _users_games):
        return _users_games[known]
    if is_preset(name):
        raise ArenaError(
            f"{name} is a preset, not a game. Give it where a config goes, such as after --rules or --config."
        )
    raise ArenaError(f"There is no game named {name!r}. {suggestion(name, game_names())}")


def is_preset(name: str) -> bool:
    return match_word(name, [file.stem for file in PRESETS.glob("*.yaml")]) is not None


def base_of(name: str) -> str:
    """The game that a twist extends, and for any other game its own name."""
    return _users_games[name].extends or name if name in _users_games else name


def reference_of(game: AnyGame) -> str:
    """What finds the same game in another process."""
    return str(_users_files.get(game, game.name))


@cache
def _built_in(name: str) -> AnyGame | None:
    known = match_word(name, game_names())
    return import_module(f"arena.games.{known.replace('-', '_')}.game").GAME if known else None


def _load(file: Path) -> AnyGame:
    if not local_path(file).is_file():
        raise ArenaError(f"There is no file {file}.")
    try:
        game = getattr(import_file(file), "GAME", None)
    except Exception as error:
        raise ArenaError(f"Can't load {file}:\n{own_traceback(error)}") from error
    if not isinstance(game, Game | Twist):
        raise ArenaError(
            f"{file} should end with GAME = YourGame(), an instance of a class that extends Game or Twist."
        )
    if not isinstance(getattr(game, "name", None), str):
        raise ArenaError(f'{file} should give its game a name, such as name = "{file.stem}".')
    if isinstance(game, Twist):
        game = _twisted(game, file)
    if match_word(game.name, game_names()):
        raise ArenaError(
            f"{file} names its game {game.name}, like a built-in one. Give it a name of its own."
        )
    _users_games[game.name], _users_files[game] = game, file
    offer_to_bots(file)
    return game


@cache
def _twisted(twist: Twist, file: Path) -> AnyGame:
    try:
        base = _built_in(twist.extends)
        if base is None:
            raise ArenaError(f"A twist extends holdem or brag, not {twist.extends!r}.")
        return base.with_twist(twist, int(loaded_digest(file)[:14], 16) | 1)
    except ArenaError as error:
        raise ArenaError(f"Can't load {file}: {error}") from None
