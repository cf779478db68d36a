"""The commands that play a run."""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import arena
from arena.cli.options import (
    BotsGameOption,
    ClusterOption,
    JsonOption,
    OutOption,
    RunArgument,
    SandboxOption,
    SeedOption,
    SetOption,
    TrustOption,
    WorkersOption,
    changes_from,
    playing,
    print_result,
    print_run,
    seed_from,
    whole_from,
)
from arena.errors import ArenaError

ConfigArgument = Annotated[str, Argument(help="A YAML file, or a preset's name.")]
RulesOption = Annotated[
    str | None,
    Option(
        "--rules",
        metavar="CONFIG",
        help="A config with the game, rules and seats. By default, those that the bot was bred for.",
    ),
]


def _options(
    seed: str | None,
    workers: int | None,
    cluster: str | None,
    out: Path | None,
    assignments: list[str] | None,
) -> Any:
    return {
        "seed": seed_from(seed),
        "workers": workers,
        "cluster": cluster,
        "out": out,
        "set": changes_from(assignments),
    }


def _from_a_config(name: str, about: str) -> Any:
    def command(
        config: ConfigArgument,
        seed: SeedOption = None,
        workers: WorkersOption = None,
        cluster: ClusterOption = None,
        out: OutOption = None,
        assignments: SetOption = None,
        trust: TrustOption = False,
        as_json: JsonOption = False,
    ) -> None:
        with playing(as_json):
            run = getattr(arena, name)(config, **_options(seed, workers, cluster, out, assignments))
        print_run(run, as_json)
        if "failures" in run.tables and run.rows("failures"):
            sys.exit(1)

    command.__name__, command.__doc__ = name, about
    return command


def evolve(
    config: Annotated[str, Argument(help="A bot with genes, a YAML file, or a preset's name.")],
    game: BotsGameOption = None,
    rules: RulesOption = None,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    out: OutOption = None,
    assignments: SetOption = None,
    trust: TrustOption = False,
    as_json: JsonOption = False,
) -> None:
    """Evolves a bot or a pool of bots, picks a champion, and says how good it is."""
    with playing(as_json):
        run = arena.evolve(
            config, game=game, rules=rules, **_options(seed, workers, cluster, out, assignments)
        )
    print_run(run, as_json)


study = _from_a_config("study", "Compares variants of an evolution, running each several times.")
solve = _from_a_config("solve", "Finds a strategy that is hard to beat, from a game's rules.")


def tournament(
    entrants: Annotated[
        list[str] | None,
        Argument(
            metavar="CONFIG | BOT...",
            help="A YAML file or a preset's name; with --game or --rules, the bots.",
        ),
    ] = None,
    game: Annotated[str | None, Option("--game", help="Compares bots at this game, with no config.")] = None,
    rules: Annotated[
        str | None,
        Option("--rules", metavar="CONFIG", help="Compares bots under this config's game, rules and seats."),
    ] = None,
    hands: Annotated[
        str | None, Option("--hands", metavar="N", help="Hands to play, adding up all tables.")
    ] = None,
    sandbox: SandboxOption = False,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    out: OutOption = None,
    assignments: SetOption = None,
    trust: TrustOption = False,
    as_json: JsonOption = False,
) -> None:
    """Compares bots, and says which differences are real."""
    if not (game or rules) and (not entrants or len(entrants) > 1 or Path(entrants[0]).suffix == ".py"):
        raise ArenaError(
            "Give one config, or a game and its bots, as in: arena tournament --game holdem my_bot.py caller"
            "\nFor a config's rules with other bots, use --rules."
        )
    config: Any = {"game": game, "pool": entrants or None} if game or rules else (entrants or [])[0]
    flags = ["tournament.sandbox.isolation=confined"] if sandbox else []
    if hands:
        flags.append(f"tournament.hands={hands}")
    with playing(as_json):
        if rules:
            from arena.config.document import open_config
            from arena.runs.rules_for_bots import rules_in

            config |= rules_in(open_config(rules), game)
        run = arena.tournament(
            config, **_options(seed, workers, cluster, out, [*flags, *(assignments or [])])
        )
    print_run(run, as_json)


def exploit(
    bot: Annotated[str, Argument(help="The bot to measure.")],
    game: BotsGameOption = None,
    rules: RulesOption = None,
    method: Annotated[
        str | None,
        Option(
            "--method",
            help="exact, ranges, learn, local or evolve. By default, the strongest that applies.",
            show_default=False,
        ),
    ] = None,
    using: Annotated[
        str | None,
        Option(
            "--using",
            metavar="BOT",
            help="The bot whose genes evolve into the reply. By default a built-in one.",
        ),
    ] = None,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    out: OutOption = None,
    assignments: SetOption = None,
    trust: TrustOption = False,
    as_json: JsonOption = False,
) -> None:
    """Finds the strategy that wins most from a bot, to show how much the bot gives away, and where."""
    with playing(as_json):
        run = arena.exploit(
            bot,
            game=game,
            rules=rules,
            using=using,
            method=method,
            **_options(seed, workers, cluster, out, assignments),
        )
    print_run(run, as_json)


def resume(
    run: RunArgument,
    hands: Annotated[
        str, Option("--hands", metavar="N", help="Hands to add to a tournament.", show_default=False)
    ] = "0",
    evenings: Annotated[
        str, Option("--evenings", metavar="N", help="Evenings to add to an evolution.", show_default=False)
    ] = "0",
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    trust: TrustOption = False,
    as_json: JsonOption = False,
) -> None:
    """Finishes a run that was stopped, or adds hands to a tournament or evenings to an evolution."""
    more_hands, more_evenings = whole_from("--hands", hands), whole_from("--evenings", evenings)
    with playing(as_json):
        finished = arena.resume(
            run, hands=more_hands, evenings=more_evenings, workers=workers, cluster=cluster
        )
    print_run(finished, as_json)


def rerun(
    run: RunArgument,
    workers: WorkersOption = None,
    cluster: ClusterOption = None,
    out: OutOption = None,
    trust: TrustOption = False,
    as_json: JsonOption = False,
) -> None:
    """Plays a run again from its folder alone. Exits with 1 if the results differ."""
    from arena.runs.storage.run_inputs import changed_inputs

    with playing(as_json):
        again = arena.rerun(run, out=out, workers=workers, cluster=cluster)
    original = arena.open_run(run)
    differences = original.differences(again)
    changed = [
        f"{name} was {was}, and is {again.versions.get(name)}."
        for name, was in original.versions.items()
        if was != again.versions.get(name)
    ]
    lines = ["The results are the same."]
    if differences:
        lines = ["The results differ.", *differences, *changed_inputs(original.folder), *changed]
    facts = {"run": str(again.folder), "original": str(original.folder), "differences": differences}
    print_result(as_json, facts, [*lines, f"Saved in {again.folder}"])
    sys.exit(bool(differences))
