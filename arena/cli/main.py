"""The arena command. Each command imports what it needs when it runs, so that --help is quick."""

import faulthandler
import gc
import io
import signal
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from arena.cli import authoring, compare, game_check, league, leaks, listing, play, replay, results, runs
from arena.cli.by_game import ByGame
from arena.cli.options import say
from arena.dealer.stuck_bots.watchdog import watching_bots
from arena.errors import ArenaError

USER_MISTAKE, FAILURE = 2, 1
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""numba makes a great many as it loads and compiles. At Python's usual 700, they are searched too often."""

app = typer.Typer(
    help="Compares, rates and evolves card-playing bots. To begin: arena new my_bot",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
_COMMANDS: tuple[Callable[..., None], ...] = (
    *(authoring.new, authoring.check, game_check.check_game, play.play),
    *(runs.tournament, compare.compare, leaks.leaks, replay.replay),
    *(runs.evolve, runs.study, runs.exploit, runs.solve),
    *(results.leaderboard, results.report, results.dynamics, runs.resume, runs.rerun),
)
for command in _COMMANDS:
    app.command(short_help=command.__doc__)(command)  # or else the list cuts it short
for name, about in (
    ("odds", "Works out the odds of a game, or of a hand."),
    ("learn", "Learns a decision table by play."),
):
    app.add_typer(typer.Typer(name=name, cls=ByGame, help=about, no_args_is_help=True))
app.add_typer(league.app, name="league")
app.command("list")(listing.list_all)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib import metadata

        print(f"arena {metadata.version('card-arena')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool, typer.Option("--version", help="Prints Arena's version.", callback=_print_version)
    ] = False,
) -> None:
    pass


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe can't encode every sign
    if sys.platform != "win32":  # Ctrl-\ prints a traceback and quits, even from native code
        faulthandler.register(signal.SIGQUIT, 2, all_threads=False, chain=True)
    if "" not in sys.path:
        sys.path.append("")  # for bots named by an import path under the current folder
    try:
        with watching_bots():
            app(prog_name="arena")
    except ArenaError as error:
        _fail(error, USER_MISTAKE)
    except OSError as error:
        _fail(error, FAILURE)
    finally:
        gc.freeze()  # or Python would search all those objects again as it exits


def _fail(error: Exception, status: int) -> None:
    say("\n".join([f"arena: {error}", *getattr(error, "__notes__", [])]), sys.stderr)
    sys.exit(status)
