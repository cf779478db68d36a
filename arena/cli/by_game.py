"""Commands that have a subcommand for each game."""

import pkgutil
from importlib import import_module

import typer


def command_by_game(package: str, function: str, about: str) -> typer.Typer:
    """Each module of the package that defines the function is the subcommand of the game it is named for."""
    app = typer.Typer(help=about, no_args_is_help=True)
    for found in pkgutil.iter_modules(import_module(package).__path__):
        if command := getattr(import_module(f"{package}.{found.name}"), function, None):
            app.command(found.name.replace("_", "-"))(command)
    return app
