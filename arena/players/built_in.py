"""Gives a built-in bot's class to another bot, which extends it or asks it."""

from copy import copy
from typing import Any

from arena.config.section import match_word
from arena.errors import ArenaError, suggestion
from arena.games.registry import find_game, game_names
from arena.locations import BUILT_IN_BOTS
from arena.players.bot import declared
from arena.players.declarations import Declaration
from arena.players.finding import ResolvedBot, built_in_files, find_bot
from arena.players.loading import Source, load_class

_BASES = BUILT_IN_BOTS / "bases"
"""Classes that are only for extending."""


def built_in(name: str, game: str | None = None) -> Any:
    """The class of a built-in bot, to extend or to ask. Its genes and settings default to the bot's values.

    Where several games have a bot of that name, it is hold'em's unless `game` names another.
    """
    bases = {file.stem: file for file in _BASES.glob("[!_]*.py")}
    if base := match_word(name, bases):
        return load_class(Source(bases[base]))
    known = list(bases)
    for each in [find_game(game).name] if game else dict.fromkeys(["holdem", *game_names()]):
        known += (files := built_in_files(each))
        if match_word(name, files):
            return _with_its_values(find_bot(name, each, BUILT_IN_BOTS))
    raise ArenaError(
        f"There is no built-in {f'{game} ' if game else ''}bot named {name!r}. {suggestion(name, known)}"
    )


def _with_its_values(found: ResolvedBot) -> Any:
    bot, values = found.bot, found.genes | found.settings
    members = {name: copy(each) for name, each in declared(bot, Declaration).items() if name in values}
    for name, each in members.items():
        each.default = values[name]
    about = {"__module__": bot.__module__, "__doc__": bot.__doc__, "folder": bot.folder}
    return type(bot.__name__, (bot,), members | about | {"_built_in": found.name})
