"""The options that several commands share, and how their results are printed."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TextIO

from typer import Argument, Context, Option

from arena.errors import ArenaError

if TYPE_CHECKING:
    from arena.report.tables import Part
    from arena.runs.storage.run import StoredRun

SeedOption = Annotated[
    str | None, Option("--seed", help="Decides every deal. By default the config's, or a random one.")
]
WorkersOption = Annotated[
    int | None, Option("--workers", help="How many processes play. By default, all cores if that saves time.")
]
ClusterOption = Annotated[
    str | None,
    Option("--cluster", metavar="ADDRESS", help="The address of a Dask scheduler, to play on its cluster."),
]
OutOption = Annotated[
    Path | None, Option("--out", metavar="DIR", help="The run folder. By default a new one under runs/.")
]
SetOption = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Changes a key of the config, as in tables.seats=6."),
]
BotsGameOption = Annotated[
    str | None, Option("--game", help="The game. By default the one that the bot names.")
]
SandboxOption = Annotated[bool, Option("--sandbox", help="Confines each bot to a process of its own.")]
JsonOption = Annotated[bool, Option("--json", help="Prints one JSON object in place of the text.")]
RunArgument = Annotated[Path, Argument(metavar="RUN", help="A run folder.")]


def _trust_until_it_ends(command: Context, trust: bool) -> bool:
    if trust:
        from arena.players.trust import trusting

        command.with_resource(trusting(True))
    return trust


TrustOption = Annotated[
    bool,
    Option(
        "--trust",
        callback=_trust_until_it_ends,
        help="Plays the code that a champion file carries outside the sandbox.",
    ),
]
"""It takes effect by being among a command's parameters."""


def changes_from(assignments: list[str] | None) -> dict[str, Any]:
    from arena.config.document import parse_override

    return dict(map(parse_override, assignments or []))


def seed_from(text: str | None) -> int | str | None:
    return int(text) if text and text.isascii() and text.isdigit() and text == str(int(text[:30])) else text


def whole_from(flag: str, text: str) -> int:
    with suppress(ValueError):
        number = float(text.replace(",", ""))
        if number.is_integer():
            return int(number)
    raise ArenaError(f"{flag} should be a whole number, not {text!r}.")


@contextmanager
def playing(for_json: bool) -> Iterator[None]:
    """Surrounds a command's play: shows progress, says so on Ctrl-C, and keeps bots' prints out of JSON."""
    from arena.parallel.processes import adopt_start_method
    from arena.progress import showing_progress

    adopt_start_method()
    try:
        with showing_progress(True), _printing_to_standard_error() if for_json else nullcontext():
            yield
    except KeyboardInterrupt as interrupt:
        print("\nStopped.", *getattr(interrupt, "__notes__", []), file=sys.stderr)
        sys.exit(1)


@contextmanager
def _printing_to_standard_error() -> Iterator[None]:
    """Moves the descriptor as well, for workers and compiled code."""
    sys.stdout.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(saved, 1)
        os.close(saved)


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def print_parts(parts: "Iterable[Part]") -> None:
    from arena.report import drawing

    drawing.print_parts(parts)


def print_result(as_json: bool, data: Any, parts: "Iterable[Part]") -> None:
    if as_json:
        print_json(data)
    else:
        print_parts(parts)


def say(text: object, file: TextIO | None = None) -> None:
    """It is flushed, so that a closed pipe is noticed at once."""
    from arena.report.tables import printable

    print(printable(text), file=file, flush=True)


def print_run(run: "StoredRun", as_json: bool) -> None:
    from arena.kinds import reporting

    if as_json:
        print_json(reporting.as_json(run))
    else:
        print_parts(reporting.summarise(run, brief=True))
