"""`arena learn blackjack`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from arena.cli.learn import learned_run
from arena.cli.options import (
    JsonOption,
    OutOption,
    SeedOption,
    SetOption,
    WorkersOption,
    changes_from,
    print_parts,
    print_run,
    seed_from,
)

if TYPE_CHECKING:
    from arena.runs.storage.run import StoredRun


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

    document = open_config(source or {})
    changes = changes_from([*(assignments or []), *([f"learning.hands={rounds}"] if rounds else [])])
    document.update(changes | ({"seed": seed_from(seed)} if seed else {}))
    run = learned_run("blackjack", document, out, workers, as_json)
    if as_json:
        print_run(run, as_json)
    else:
        _show(run, values)


def _show(run: "StoredRun", with_values: bool) -> None:
    """As `arena leaderboard` does, but with the chart in colour."""
    from arena.kinds.learning import KIND
    from arena.learning.blackjack.drawing import print_chart
    from arena.learning.blackjack.run import LEARNER
    from arena.report.tables import plain_table

    found = KIND.found(run)
    for table in found["tables"] if with_values else ():
        print_parts(
            [plain_table(f"Chances in percent, and values in bets: {table['rules']}", table["values"])]
        )
    if found["has_variants"]:
        print_parts([LEARNER.table(found)])
    else:
        (table,) = found["tables"]
        print_chart(table["rules"], table["chart"])
    print_parts(LEARNER.lines(run, found))
