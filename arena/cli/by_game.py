"""Commands that have a subcommand for each game."""

import pkgutil
from importlib import import_module
from typing import Any

import typer
from typer.core import TyperGroup

from arena.errors import ArenaError


class _ByGame(TyperGroup):
    def resolve_command(self, context: Any, arguments: list[str]) -> Any:
        """A game's name may be written as in a config."""
        if arguments[0] not in self.commands and not arguments[0].startswith("-"):
            from arena.config.section import match_word

            if not (game := match_word(arguments[0], self.commands)):
                raise ArenaError(
                    f"`arena {self.name}` is for {', '.join(self.commands)}; not {arguments[0]}."
                )
            arguments = [game, *arguments[1:]]
        return super().resolve_command(context, arguments)


def command_by_game(package: str, function: str, about: str) -> typer.Typer:
    """Each module of the package that defines the function is the subcommand of the game it is named for."""
    app = typer.Typer(cls=_ByGame, help=about, no_args_is_help=True)
    for found in pkgutil.iter_modules(import_module(package).__path__):
        if command := getattr(import_module(f"{package}.{found.name}"), function, None):
            app.command(found.name.replace("_", "-"))(command)
    return app
