"""The commands that play a run, or read one."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import arena
from arena.cli.options import (
    JsonOption,
    OutOption,
    RunArgument,
    SeedOption,
    SetOption,
    WorkersOption,
    changes_from,
    playing,
    print_json,
    print_run,
    seed_from,
)
from arena.errors import ArenaError

HandsOption = Annotated[
    str | None, Option("--hands", metavar="N", help="Hands to play, in all.", show_default=False)
]


def evolve(
    config: Annotated[str, Argument(help="A YAML file, or a preset's name.", show_default=False)],
    seed: SeedOption = None,
    workers: WorkersOption = None,
    out: OutOption = None,
    assignments: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Evolves a pool of bots, and picks a champion."""
    with playing(as_json):
        run = arena.evolve(
            config, seed=seed_from(seed), workers=workers, out=out, set=changes_from(assignments)
        )
    print_run(run, as_json)


def tournament(
    entrants: Annotated[
        list[str] | None,
        Argument(
            metavar="CONFIG | BOT...",
            help="A YAML file or a preset's name; with --game, the bots.",
            show_default=False,
        ),
    ] = None,
    game: Annotated[
        str | None, Option("--game", help="Compares bots at this game, with no config.", show_default=False)
    ] = None,
    hands: HandsOption = None,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    out: OutOption = None,
    assignments: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Compares bots, and says which differences are real."""
    if game is None and (len(entrants or []) != 1 or Path((entrants or [""])[0]).suffix == ".py"):
        raise ArenaError(
            "Give one config, or a game and its bots, as in: arena tournament --game holdem my_bot.py caller"
        )
    config: Any = {"game": game, "pool": entrants or None} if game else (entrants or [])[0]
    changes = changes_from([*(assignments or []), *([f"tournament.hands={hands}"] if hands else [])])
    with playing(as_json):
        run = arena.tournament(config, seed=seed_from(seed), workers=workers, out=out, set=changes)
    print_run(run, as_json)


def resume(
    run: RunArgument,
    hands: Annotated[
        str, Option("--hands", metavar="N", help="Hands to add to a tournament.", show_default=False)
    ] = "0",
    workers: WorkersOption = None,
    as_json: JsonOption = False,
) -> None:
    """Finishes a run that was stopped, or gives a tournament more hands."""
    try:
        more_hands = int(float(hands.replace(",", "")))
    except (ValueError, OverflowError):
        raise ArenaError(f"--hands should be a number, not {hands!r}.") from None
    with playing(as_json):
        finished = arena.resume(run, hands=more_hands, workers=workers)
    print_run(finished, as_json)


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    MARKDOWN = "markdown"


def leaderboard(
    run: RunArgument,
    form: Annotated[Format, Option("--format", case_sensitive=False, help="How to print it.")] = Format.TABLE,
    table: Annotated[
        str, Option("--table", help="For CSV: leaderboard, styles, pairs, history, faults or genomes.")
    ] = "leaderboard",
    as_json: JsonOption = False,
) -> None:
    """Shows a run's results."""
    from arena.report import drawing, summary
    from arena.storage.files import as_csv

    opened = arena.open_run(run)
    if not opened.finished:
        raise ArenaError(f"{run} hasn't finished. If it isn't still running, go on with: arena resume {run}")
    if as_json or form is Format.JSON:
        print_json(summary.as_json(opened))
    elif form is Format.CSV or table != "leaderboard":
        print(as_csv(opened.rows(table)), end="")
    elif form is Format.MARKDOWN:
        print(drawing.as_markdown(summary.summarise(opened, brief=False)), end="")
    else:
        drawing.print_parts(summary.summarise(opened, brief=False))
