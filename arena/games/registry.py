"""Finds games: each is a folder here whose game.py defines GAME, or a user's own file that does."""

from functools import cache
from importlib import import_module
from pathlib import Path

from arena.config.section import match_word
from arena.errors import ArenaError, suggestion
from arena.games.game import AnyGame, Game
from arena.tracebacks import own_traceback
from arena.user_files import import_file, local_path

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
    raise ArenaError(f"There is no game named {name!r}. {suggestion(name, game_names())}")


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
    if not isinstance(game, Game):
        raise ArenaError(
            f"{file} should end with GAME = YourGame(), an instance of a class that extends Game."
        )
    if match_word(game.name, game_names()):
        raise ArenaError(
            f"{file} names its game {game.name}, like a built-in one. Give it a name of its own."
        )
    _users_games[game.name], _users_files[game] = game, file
    return game
