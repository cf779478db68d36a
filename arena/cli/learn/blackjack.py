"""`arena learn blackjack`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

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
    from arena.learning.blackjack.learned import Learned


def learn(
    source: Annotated[
        str | None, Argument(metavar="CONFIG", help="A YAML file or a preset, for the rules.")
    ] = None,
    rounds: Annotated[
        str | None, Option("--hands", metavar="N", help="Rounds to learn from. By default 40,000,000.")
    ] = None,
    values: Annotated[bool, Option("--values", help="Also prints every play's chances and value.")] = False,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    out: OutOption = None,
    assignments: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Learns the decision table by simulated play, and saves it as xlsx and CSV."""
    from arena.config.document import open_config
    from arena.config.yaml_text import dump_yaml
    from arena.learning.blackjack.config import read_config
    from arena.learning.blackjack.learner import learn_table
    from arena.learning.blackjack.saving import save_table
    from arena.parallel.processes import core_count
    from arena.parallel.task_pool import where_from
    from arena.progress import progress
    from arena.runs.storage.files import write_whole
    from arena.runs.storage.run_folder import claim_folder

    where_from(workers, None)
    document = open_config(source or {})
    changes = changes_from([*(assignments or []), *([f"learning.hands={rounds}"] if rounds else [])])
    config = read_config(document.update(changes | ({"seed": seed_from(seed)} if seed else {})))
    folder = claim_folder(out, Path(source).stem if source else "blackjack-table")
    write_whole(folder / "config.yaml", dump_yaml(config.model_dump(exclude={"betting", "results"})))

    variants, each = config.learning.variants or {"table": config.rules}, config.learning.hands
    tables, files = {}, {}
    with playing(as_json), progress("Learning", len(variants) * each) as advance:
        for name, rules in variants.items():
            settings = config.model_copy(update={"rules": rules})
            tables[name] = learn_table(settings, each, config.seed, workers or core_count(), advance)
            files[name] = save_table(tables[name], folder, name)

    if as_json:
        found = [{"name": name, "files": files[name], **_facts(tables[name])} for name in variants]
        head = {"run": str(folder.resolve()), "seed": config.seed, "hands": len(variants) * each}
        print_json(head | ({"variants": found} if config.learning.variants else found[0]))
    else:
        _show(tables, folder, values)


def _facts(learned: "Learned") -> dict[str, Any]:
    from arena.games.blackjack.charts.chart import plain_rows

    return {**learned.edge, "chart": plain_rows(learned.chart), "values": learned.values}


def _show(tables: dict[str, "Learned"], folder: Path, with_values: bool) -> None:
    from arena.learning.blackjack.drawing import print_chart
    from arena.learning.blackjack.saving import summary
    from arena.report.drawing import print_parts
    from arena.report.tables import plain_table, printable

    for learned in tables.values() if with_values else ():
        print_parts([plain_table(f"Chances in percent, and values in bets: {learned.rules}", learned.values)])
    if list(tables) == ["table"]:
        print_chart(str(tables["table"].rules), tables["table"].chart)
        ending = f"Saved in {folder}, where table.xlsx and table.csv each play as a bot."
        print_parts([summary(tables["table"]), printable(ending)])
    else:
        rows = [{"variant": name, **learned.edge} for name, learned in tables.items()]
        edges = plain_table(
            "The player's edge with each learned table, in percent, with its 95% interval", rows
        )
        print_parts([edges, printable(f"Each table is saved in {folder}, and plays as a bot.")])
