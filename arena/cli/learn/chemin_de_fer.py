"""`arena learn chemin-de-fer`."""

from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from arena.cli.options import (
    JsonOption,
    OutOption,
    SeedOption,
    SetOption,
    WorkersOption,
    changes_from,
    playing,
    print_json,
    seed_from,
)

if TYPE_CHECKING:
    from arena.learning.chemin_de_fer import Learned

BOT_FILE = "banker.yaml"


def learn(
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
    from arena.config.document import Document
    from arena.games.chemin_de_fer.settings import INFINITE
    from arena.learning.chemin_de_fer import learn_banker, read_config
    from arena.parallel.processes import core_count
    from arena.parallel.task_pool import where_from
    from arena.runs.storage.run_folder import claim_folder

    where_from(workers, None)
    document = Document({"rules": {"decks": INFINITE}})
    options = {"learning.draws_on_five": draws_on_five, "seed": seed_from(seed)}
    changes = changes_from([*(assignments or []), *([f"learning.hands={coups}"] if coups else [])])
    document.update(changes | {key: each for key, each in options.items() if each is not None})
    with playing(as_json):
        config = read_config(document)
        folder = claim_folder(out, "chemin-de-fer-table")
        learned = learn_banker(config, workers or core_count())
    _save(learned, folder)
    _show(learned, folder, as_json)


def _save(learned: "Learned", folder: Path) -> None:
    from arena.config.yaml_text import dump_yaml
    from arena.runs.storage.files import as_csv, write_whole

    write_whole(folder / BOT_FILE, dump_yaml(learned.genome()))
    write_whole(folder / "cells.csv", as_csv(list(learned.cells.values())))
    write_whole(folder / "config.yaml", dump_yaml(learned.config.model_dump(exclude={"betting"})))


def _show(learned: "Learned", folder: Path, as_json: bool) -> None:
    from arena.games.chemin_de_fer.chart import HEADINGS, chart_rows
    from arena.report.drawing import print_parts
    from arena.report.tables import TextTable, printable

    config, cells = learned.config, learned.cells
    edge, best_edge = learned.exact_edges()
    habit = float(Fraction(config.learning.draws_on_five))
    if as_json:
        files = {"run": str(folder.resolve()), "bot": str((folder / BOT_FILE).resolve())}
        facts = {"seed": config.seed, "hands": config.learning.hands, "draws_on_five": habit}
        edges = {"banker_edge": edge, "best_banker_edge": best_edge}
        print_json(files | facts | edges | {"cells": list(cells.values())})
        return
    rows = chart_rows(lambda cell: "SD"[cells[cell]["draws"]] + "?" * cells[cell]["near_tie"])
    title = "The banker, by the player's third card: Draw or Stand (? is a near tie)"
    print_parts(
        [
            TextTable(title, HEADINGS, rows),
            f"Learned from {config.learning.hands:,} coups, the player drawing on {habit:.1%} of his 5s.",
            f"From a full shoe its exact edge is {edge:.4f}%, and the best table's {best_edge:.4f}%.",
            printable(f"It plays as the bot {folder / BOT_FILE}"),
        ]
    )
