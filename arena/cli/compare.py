"""The command that says which of two bots is better."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import arena
from arena.cli.options import (
    JsonOption,
    SandboxOption,
    SeedOption,
    SetOption,
    TrustOption,
    WorkersOption,
    changes_from,
    playing,
    print_result,
    seed_from,
    whole_from,
)

if TYPE_CHECKING:
    from arena.authoring.comparing import Compared


def compare(
    first: Annotated[str, Argument(help="A bot, such as the new version.")],
    second: Annotated[str, Argument(help="The bot to compare it with, such as the old version.")],
    against: Annotated[
        list[str] | None,
        Option(
            "--against", metavar="BOT", help="An opponent. Can be repeated. By default, the built-in bots."
        ),
    ] = None,
    game: Annotated[
        str | None, Option("--game", help="The game. By default the one that the first bot names.")
    ] = None,
    rules: Annotated[
        str | None,
        Option("--rules", metavar="CONFIG", help="A config with the game, rules and seats."),
    ] = None,
    hands: Annotated[
        str, Option("--hands", metavar="N", help="The most hands that each of the two plays.")
    ] = "1,000,000",
    sandbox: SandboxOption = False,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    assignments: SetOption = None,
    trust: TrustOption = False,
    as_json: JsonOption = False,
) -> None:
    """Plays two bots on the same deals against the same opponents, and says which is better."""
    with playing(as_json):
        compared = arena.compare(
            first,
            second,
            against or (),
            game=game,
            rules=rules,
            hands=whole_from("--hands", hands),
            seed=seed_from(seed),
            workers=workers,
            set=changes_from(assignments),
            sandbox=sandbox,
        )
    print_result(as_json, asdict(compared), _findings(compared))


def _findings(compared: "Compared") -> Iterator[Any]:
    from arena.report.tables import plain_table

    first, second = compared.names
    yield f"Played {compared.played}, with the seed {compared.seed}."
    yield compared.conclusion
    if compared.by_opponent:
        yield plain_table(f"{first} less {second}, in {compared.unit}", compared.by_opponent)
    if compared.spots:
        yield "Where they most often differ, with the share of such decisions:"
    for row in compared.spots:
        spot = f"{row['spot']}, with {row['hands']}" if row["spot"] else f"For example: {row['example']}"
        choices = f"{first} {row['first']} where {second} {row['second']}"
        yield f"  {choices} ({row['share']:.0f}%). {spot.removesuffix('.')}."
    yield from compared.notes
