"""The command that shows where a bot wins and loses."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

import arena
from arena.cli.options import (
    JsonOption,
    RunArgument,
    TrustOption,
    WorkersOption,
    playing,
    print_result,
    whole_from,
)
from arena.errors import ArenaError, suggestion

if TYPE_CHECKING:
    from arena.analysis.rebuilt_run import RebuiltRun


def leaks(
    run: RunArgument,
    bot: Annotated[
        str | None,
        Option(
            "--bot",
            metavar="NAME",
            help="The bot to examine. By default the champion, or the one bot that isn't built in.",
        ),
    ] = None,
    beside: Annotated[
        str | None,
        Option(
            "--beside",
            metavar="BOT",
            help="The bot to compare it with, or `field` for its rivals. By default a solved one.",
        ),
    ] = None,
    hands: Annotated[
        str, Option("--hands", metavar="N", help="About how many of the run's hands to use.")
    ] = "2,000,000",
    workers: WorkersOption = None,
    trust: TrustOption = False,
    as_json: JsonOption = False,
) -> None:
    """Shows where a bot wins and loses, beside a stronger bot or its rivals, and adds that to the report."""
    from arena.analysis.leaks import find_leaks
    from arena.analysis.rebuilt_run import rebuild_run
    from arena.kinds.reporting import write_report
    from arena.parallel.task_pool import where_from
    from arena.report.leaks import conclusion, leak_parts
    from arena.runs.storage.leaks import store_leaks

    most = whole_from("--hands", hands)
    if most < 1:
        raise ArenaError(f"--hands should be at least 1, not {hands}.")
    with playing(as_json):
        opened = arena.open_run(run)
        played = rebuild_run(opened)
        played.require_finished()
        (found,) = find_leaks(played, [bot or _own_bot(played)], beside, most, where_from(workers, None))
    store_leaks(opened.folder, found)  # before printing, which a closed pipe would cut short
    write_report(opened)
    facts = {"run": str(opened.folder), "played": opened.played, "unit": opened.unit}
    words = {"conclusion": conclusion(found, opened.unit), "notes": found.notes}
    tables = {name: found.table(name) for name in ("leaks", "frequencies")}
    print_result(as_json, facts | words | tables, leak_parts(opened, found))


def _own_bot(played: "RebuiltRun") -> str:
    run, plan, entrants = played.run, played.plan, played.entrants
    if subject := played.kind.own_bot(run, entrants):
        return subject
    own = [
        name
        for name, player in zip(plan.names, plan.players, strict=True)
        if name in entrants and (len(entrants) == 1 or not plan.found[player.spec].portable)
    ]
    if len(own) != 1:
        raise ArenaError(f"Say which bot, with --bot. {suggestion('', (own or entrants)[:100])}")
    return own[0]
