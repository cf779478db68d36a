"""Finds games: each is a folder here whose game.py defines GAME."""

from importlib import import_module
from pathlib import Path

from arena.config.section import match_word
from arena.errors import ArenaError, suggestion
from arena.games.game import AnyGame


def game_names() -> list[str]:
    return sorted(file.parent.name.replace("_", "-") for file in Path(__file__).parent.glob("*/game.py"))


def find_game(name: str) -> AnyGame:
    known = match_word(name, game_names())
    if known is None:
        raise ArenaError(f"There is no game named {name!r}. {suggestion(name, game_names())}")
    return import_module(f"arena.games.{known.replace('-', '_')}.game").GAME
