"""`arena odds`, with a command for each game."""

import typer

from arena.cli.odds import brag, holdem

app = typer.Typer(help="Works out the odds of a game, or of a hand in it.", no_args_is_help=True)
app.command("holdem")(holdem.odds)
app.command("brag")(brag.odds)
