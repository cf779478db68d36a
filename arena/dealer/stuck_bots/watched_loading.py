"""Loads users' code under the watchdog, since a file may hang or exit as it is imported."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from arena.dealer.stuck_bots.watchdog import watching_bots
from arena.errors import ArenaError
from arena.games.game import AnyGame
from arena.games.registry import find_game
from arena.locations import BUILT_IN_BOTS
from arena.players.bot import Bot
from arena.players.loading import Source, load_class
from arena.tracebacks import own_traceback


def watching_import(file: Path | None) -> AbstractContextManager[None]:
    """None is an installed module. A built-in bot is spared the cost of a thread."""
    return nullcontext() if file and file.is_relative_to(BUILT_IN_BOTS) else watching_bots()


def load_class_watched(source: Source) -> type[Bot]:
    with watching_import(source.file):
        return load_class(source)


def find_game_watched(reference: str) -> AnyGame:
    try:
        with watching_bots() if reference.endswith(".py") else nullcontext():
            return find_game(reference)
    except SystemExit as error:
        raise ArenaError(f"Can't load {reference}:\n{own_traceback(error)}") from error
