"""`arena learn chemin-de-fer`."""

from typing import Annotated

from typer import Argument, Option

from arena.cli.learn import learned_run
from arena.cli.options import (
    JsonOption,
    OutOption,
    SeedOption,
    SetOption,
    WorkersOption,
    changes_from,
    print_run,
    seed_from,
)


def learn(
    source: Annotated[
        str | None, Argument(metavar="CONFIG", help="A YAML file, such as an earlier run's config.yaml.")
    ] = None,
    coups: Annotated[
        str | None, Option("--hands", metavar="N", help="Coups to learn from. By default 20,000,000.")
    ] = None,
    draws_on_five: Annotated[
        str | None,
        Option(metavar="CHANCE", help="How often the player draws on 5. By default the optimal one."),
    ] = None,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    out: OutOption = None,
    assignments: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Learns the banker's table by Bell's method: with replacement, unless --set rules.decks=N."""
    from arena.config.document import open_config
    from arena.games.chemin_de_fer.settings import INFINITE

    document = open_config(source or {"rules": {"decks": INFINITE}})
    options = {"learning.draws_on_five": draws_on_five, "seed": seed_from(seed)}
    changes = changes_from([*(assignments or []), *([f"learning.hands={coups}"] if coups else [])])
    document.update(changes | {key: each for key, each in options.items() if each is not None})
    print_run(learned_run("chemin-de-fer", document, out, workers, as_json), as_json)
