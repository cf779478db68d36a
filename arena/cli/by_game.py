"""Commands that have a subcommand for each game."""

from functools import cached_property
from typing import Any

import typer
from typer.core import TyperGroup

from arena.errors import ArenaError
from arena.locations import game_modules


class ByGame(TyperGroup):
    """The subcommands of `arena NAME` are the functions NAME in the games' NAME_command.py."""

    @cached_property
    def _by_game(self) -> dict[str, Any]:
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        for module in game_modules(f"{self.name}_command"):
            app.command(module.__name__.split(".")[-2].replace("_", "-"))(getattr(module, str(self.name)))
        return typer.main.get_group(app).commands  # type: ignore[return-value]

    def list_commands(self, context: Any) -> list[str]:
        return list(self._by_game)

    def get_command(self, context: Any, name: str) -> Any:
        return self._by_game.get(name)

    def resolve_command(self, context: Any, arguments: list[str]) -> Any:
        """A game's name may be written as in a config."""
        if arguments[0] not in self._by_game and not arguments[0].startswith("-"):
            from arena.config.section import match_word

            if not (game := match_word(arguments[0], self._by_game)):
                raise ArenaError(
                    f"`arena {self.name}` is for {', '.join(self._by_game)}; not {arguments[0]}."
                )
            arguments = [game, *arguments[1:]]
        return super().resolve_command(context, arguments)


def command_by_game(name: str, about: str) -> typer.Typer:
    return typer.Typer(name=name, cls=ByGame, help=about, no_args_is_help=True)
