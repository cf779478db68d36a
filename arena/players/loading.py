"""Imports a bot's class. This runs its author's code, so under the sandbox only the bot's process does it."""

import importlib
import inspect
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from arena.config.section import match_word
from arena.errors import ArenaError, suggestion
from arena.players.bot import Bot, declared
from arena.players.declarations import Memory
from arena.players.methods import HOOKS
from arena.players.other_engines import HOSTED, unhosted_engine
from arena.players.trust import require_trust
from arena.tracebacks import own_traceback
from arena.user_files import import_file, local_path


@dataclass(frozen=True)
class Source:
    """Where a bot's code is: in a file, or else in an installed module."""

    file: Path | None = None
    class_name: str | None = None
    folder: Path | None = None
    """Set if the bot is the whole folder that holds the file."""
    import_path: str = ""


def load_class(source: Source) -> type[Bot]:
    require_trust(source.file)
    bot = _class_in_file(source.file, source.class_name) if source.file else _import_class(source.import_path)
    if bot.act is Bot.act:
        raise ArenaError(f"{bot.__name__} has no act(self, view) method.")
    methods = [name for name, member in vars(bot).items() if callable(member) and name[0] != "_"]
    for hook in (hook for hook in HOOKS if not hasattr(bot, hook)):
        if misspelt := match_word(hook, methods):
            raise ArenaError(f"{bot.__name__} has {misspelt}, which would never be called. Name it {hook}.")
    require_filled_memories(bot)
    bot._source = source
    return bot


def require_filled_memories(bot: type[Bot]) -> None:
    """Empty habits would raise no error, and the bot would only seem not to learn."""
    hooks = [(base, vars(base)["hand_over"]) for base in bot.__mro__ if "hand_over" in vars(base)]
    names = [set(hook.__code__.co_names) if inspect.isfunction(hook) else {"hand_over"} for _, hook in hooks]
    for name, memory in declared(bot, Memory).items():
        if not (filler := memory._filled_by):
            continue
        if not hooks:
            advice = f"Give it a hand_over(self, result) that calls {filler}(self.{name}, result)."
        elif any(filler in each for each in names[1:]) and not names[0] & {filler, "hand_over"}:
            advice = f"In its hand_over, call {hooks[1][0].__name__}.hand_over(self, result)."
        else:
            continue
        raise ArenaError(f"{bot.__name__} never fills `{name}`. {advice}")


def _class_in_file(file: Path, name: str | None) -> type[Bot]:
    try:
        module = import_file(file)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError):
            _refuse_another_engine(file)
        raise ArenaError(f"Can't load {file}:\n{own_traceback(error)}") from error
    return _class_in(module, name, str(file))


def _refuse_another_engine(file: Path) -> None:
    if engine := unhosted_engine(local_path(file)):
        raise ArenaError(f"{file} seems to be written for {engine}, whose bots Arena doesn't host. {HOSTED}")


def _import_class(path: str) -> type[Bot]:
    """Takes module:Class, module.Class or module."""
    module, _, name = path.partition(":")
    try:
        imported = importlib.import_module(module)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and error.name == module and "." in module and not name:
            return _import_class(":".join(module.rsplit(".", 1)))
        raise ArenaError(f"Can't import {module}:\n{own_traceback(error)}") from error
    return _class_in(imported, name or None, module)


def _class_in(module: ModuleType, name: str | None, where: str) -> type[Bot]:
    bots = {
        key: value
        for key, value in vars(module).items()
        if inspect.isclass(value) and issubclass(value, Bot) and value is not Bot
    }
    if not bots:
        from arena.players.adapters.pypokerengine.adapter import adapted_players  # it loads hold'em

        bots = adapted_players(module, name)
    if not bots and where.endswith(".py"):
        _refuse_another_engine(Path(where))
    if name is not None:
        if name not in bots:
            raise ArenaError(f"{where} has no bot class named {name}. {suggestion(name, bots)}")
        return bots[name]
    own = [bot for bot in bots.values() if bot.__module__ == module.__name__] or list(bots.values())
    # A class that another one extends is a base, not the bot.
    leaves = [bot for bot in dict.fromkeys(own) if not any(bot in other.__mro__[1:] for other in own)]
    if not leaves:
        raise ArenaError(f"{where} has no class that extends arena.Bot. {HOSTED}")
    if len(leaves) > 1:
        names = ", ".join(bot.__name__ for bot in leaves)
        example = f"{Path(where).name}:{leaves[0].__name__}"
        raise ArenaError(f"{where} has several bots ({names}). Name one, as in {example}.")
    return leaves[0]
