"""The commands, for Python and notebooks.

Each imports what it needs, since DEAP, SciPy and Jinja are slow to load, and a bot may import all of arena.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypedDict, Unpack

from arena.compiling.kernel import Array
from arena.config.document import ConfigSource, Document, open_config, read_document
from arena.config.section import match_word
from arena.errors import ArenaError
from arena.games.registry import game_names
from arena.parallel.task_pool import Where, where_from
from arena.progress import showing_progress
from arena.runs.storage.database import open_database
from arena.runs.storage.run import Run
from arena.runs.storage.run_folder import CONFIG, Out, Repeat, RunFolder
from arena.runs.storage.run_inputs import require_same_inputs


class Options(TypedDict, total=False):
    seed: int | str | None
    workers: int | None
    """By default, processes are used if they save time."""
    cluster: str | None
    """The address of a Dask scheduler to play on instead."""
    out: str | Path | None
    """The run folder; by default a new one under runs/."""
    set: Mapping[str, Any] | None
    """Changes keys of the config, as in {"tables.seats": 6}."""
    progress: bool


def evolve(config: ConfigSource, **options: Unpack[Options]) -> Run:
    """Runs an evolution from a file, a preset's name or a dict, whose pool may hold bot classes."""
    return _start("evolution", open_config(config), options)


def tournament(config: ConfigSource, **options: Unpack[Options]) -> Run:
    """Compares the bots of a config's pool."""
    return _start("tournament", open_config(config), options)


def study(config: ConfigSource, **options: Unpack[Options]) -> Run:
    """Runs the replicates, sweeps and ablations of a config's `study` section."""
    return _start("study", open_config(config), options)


def exploit(
    bot: Any,
    *,
    game: str | None = None,
    rules: ConfigSource | None = None,
    using: Any = None,
    method: str | None = None,
    **options: Unpack[Options],
) -> Run:
    """Finds a reply to a bot. The run's `exploitability` is what that wins, and its champion is the reply.

    `rules` is a config whose game, sections and seats are used; by default, those that the bot was bred for.
    `method` is exact, learn, local or evolve; by default the strongest that applies. `using` is the genome
    to evolve.
    """
    from arena.evolution.exploit import exploit_config, rules_to_exploit
    from arena.solving.config import EVOLVE
    from arena.solving.replies.methods import NoMethod
    from arena.solving.replies.starting import method_from, reply_config

    given, method = (
        open_config(rules) if rules else None,
        method_from(method, using, options.get("set") or {}),
    )
    if method != EVOLVE:
        try:
            return _start("exploit", reply_config(rules_to_exploit(bot, game, given), bot, method), options)
        except NoMethod:
            if method:
                raise
    return _start("evolved exploit", exploit_config(bot, game, using, given), options)


def solve(config: ConfigSource, **options: Unpack[Options]) -> Run:
    """Finds an approximate equilibrium under a config's rules. A game's name stands for its usual rules."""
    is_game = isinstance(config, str) and match_word(config, game_names()) and not Path(config).is_file()
    return _start("solution", open_config({"game": config} if is_game else config), options)


def load_strategy(file: str | Path) -> Any:
    """The class of the bot that plays a strategy file, from `solve` or `exploit`. Extend it to name it."""
    from arena.solving.strategy_files import strategy_bot

    return strategy_bot(Path(file).resolve())


def evaluate(
    config: ConfigSource,
    genomes: Sequence[Mapping[str, Any]],
    *,
    hands: int = 10_000,
    seed: int | str | None = None,
    workers: int | None = None,
) -> Array:
    """Scores sets of genes for the pool's first bot, against the rest of the pool or else against each other.

    Each plays about `hands` hands, on the same deals. Returns their means in the game's unit.
    """
    from arena.evolution.evaluate import evaluate_genomes

    document = _changed(open_config(config), {"seed": seed})
    return evaluate_genomes(
        document, open_config({"genomes": list(genomes)}).data["genomes"], hands, where_from(workers, None)
    )


def resume(
    folder: str | Path,
    *,
    hands: int = 0,
    workers: int | None = None,
    cluster: str | None = None,
    progress: bool = True,
) -> Run:
    """Finishes a run that was stopped. `hands` adds that many to a tournament, finished or not."""
    from arena.ranking.tournament import run_tournament
    from arena.report.page import REPORT

    run = Run(folder)
    if hands and run.kind != "tournament":
        raise ArenaError(f"More hands can be added only to a tournament, not to this {run.kind}.")
    if hands < 0:
        raise ArenaError(f"The hands to add can't be {hands}.")
    with open_database(run.folder) as database:
        being_extended = database.get("unpublished")
    if run.finished and not (hands or being_extended):
        return run if (run.folder / REPORT).exists() else _reported(run)
    require_same_inputs(run.folder, run.kind)
    document, where = read_document(run.folder / CONFIG, "config"), where_from(workers, cluster)
    with showing_progress(progress):
        if hands:
            return _reported(run_tournament(document, RunFolder(run.folder), where, hands))
        return _reported(_runner(run.kind)(document, RunFolder(run.folder), where))


def rerun(
    folder: str | Path,
    *,
    out: str | Path | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: bool = True,
) -> Run:
    """Plays a finished run again, from its folder alone, into a new one. See Run.differences."""
    run = Run(folder)
    if not run.finished:
        raise ArenaError(f"{folder} hasn't finished. Go on with it first: arena resume {folder}")
    document = read_document(run.folder / CONFIG, "config")
    with open_database(run.folder) as database:
        repeat = Repeat(database.facts(), out)
    with showing_progress(progress):
        return _reported(_runner(run.kind)(document, repeat, where_from(workers, cluster)))


def _start(kind: str, document: Document, options: Options) -> Run:
    for name in options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    where = where_from(options.get("workers"), options.get("cluster"))
    with showing_progress(options.get("progress", True)):
        return _reported(_runner(kind)(_changed(document, options), options.get("out"), where))


def _runner(kind: str) -> Callable[[Document, Out, Where], Run]:
    if kind == "evolution":
        from arena.evolution.evolve import run_evolution
        from arena.solving.distance import measure_distance

        return partial(run_evolution, measure_distance=measure_distance)
    if kind == "study":
        from arena.evolution.studies.study import run_study

        return run_study
    if kind == "exploit":
        from arena.solving.replies.run import run_exploit

        return run_exploit
    if kind == "evolved exploit":
        from arena.solving.replies.starting import run_evolved_exploit

        return run_evolved_exploit
    if kind == "solution":
        from arena.solving.equilibria.run import run_solving

        return run_solving
    from arena.ranking.tournament import run_tournament

    return run_tournament


def _changed(document: Document, options: Options) -> Document:
    for path, value in (options.get("set") or {}).items():
        document.set(path, value)
    if options.get("seed") is not None:
        document.set("seed", options["seed"])
    return document


def _reported(run: Run) -> Run:
    from arena.report.page import write_report

    write_report(run)
    return run
