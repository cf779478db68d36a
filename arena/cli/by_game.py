"""Commands that have a subcommand for each game."""

from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperGroup

from arena.errors import ArenaError


class ByGame(TyperGroup):
    """The subcommands of `arena NAME` are the functions NAME in the modules of the folder NAME."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        del self.commands  # so that they are found only when this command is used

    @cached_property
    def commands(self) -> Any:  # type: ignore[override]
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        for file in sorted(Path(__file__).parent.glob(f"{self.name}/[!_]*.py")):
            module = import_module(f"arena.cli.{self.name}.{file.stem}")
            app.command(file.stem.replace("_", "-"))(getattr(module, str(self.name)))
        return typer.main.get_group(app).commands

    def resolve_command(self, context: Any, arguments: list[str]) -> Any:
        """A game's name may be written as in a config."""
        if arguments[0] not in self.commands and not arguments[0].startswith("-"):
            from arena.config.section import match_word

            game = match_word(arguments[0], self.commands)
            if not game:
                raise ArenaError(
                    f"`arena {self.name}` is for {', '.join(self.commands)}; not {arguments[0]}."
                )
            arguments = [game, *arguments[1:]]
        return super().resolve_command(context, arguments)
