"""The commands, for Python and notebooks.

Each imports what it needs, since DEAP, SciPy and Jinja are slow to load, and a bot may import all of arena.
"""

import shlex
from collections.abc import Mapping, Sequence
from functools import partial
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from arena.config.document import ConfigSource, Document, open_config
from arena.config.section import match_word
from arena.errors import ArenaError
from arena.games.registry import game_names
from arena.kinds.kind import RunKind, kind_named, unfinished
from arena.parallel.task_pool import where_from
from arena.players.trust import trusting
from arena.progress import showing_progress
from arena.results import Run
from arena.runs.confining import confining_if_needed
from arena.runs.storage.inputs import CONFIG
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun
from arena.runs.storage.run_folder import RunFolder, repeat_of
from arena.runs.storage.run_inputs import RunChanged, require_same_inputs, stored_config
from arena.runs.storage.states import RunState

if TYPE_CHECKING:
    from arena.authoring.comparing import Compared

_EXTENDS = {"hands": "a tournament", "evenings": "an evolution"}
_MOST_ADDED = 10**13


class Options(TypedDict, total=False):
    """`tournament`, `evolve`, `study`, `solve` and `exploit` take these keywords. A script needs no
    `__main__` guard, and a pool may hold classes from a notebook's cell."""

    seed: int | str | None
    """Decides every deal. By default the config's, or a random one."""
    workers: int | None
    """How many processes play. By default, processes are used if they save time."""
    cluster: str | None
    """The address of a Dask scheduler to play on instead."""
    out: str | Path | None
    """The run folder; by default a new one under runs/."""
    set: Mapping[str, Any] | None
    """Changes keys of the config, as in {"tables.seats": 6}."""
    progress: bool
    """Whether progress is shown; by default it is."""
    trust: bool
    """Plays the code that a champion file carries outside the sandbox. `evaluate`, `compare`, `resume` and
    `rerun` take it too."""


def evolve(
    config: Any, *, game: str | None = None, rules: ConfigSource | None = None, **options: Unpack[Options]
) -> Run:
    """Runs an evolution from a file, a preset's name or a dict, whose pool may hold bot classes.

    Given a bot alone, Arena chooses the rest. `game` and `rules` then say where it plays, as for `exploit`.
    The run's `verdict` says how good its champion is.
    """
    from arena.evolution.starting import evolution_config

    with trusting(options.get("trust", False)):
        document = evolution_config(config, game, open_config(rules) if rules else None)
    return _start("evolution", document, options)


def styles(
    count: int, *, game: str = "holdem", seed: int | str = 0, changing: bool = False
) -> list[dict[str, Any]]:
    """Varied, flawed opponents, as entries for a pool. They are drawn as for `opponents: [styles]`.
    With `changing`, each becomes another player after 100 to 2,000 hands of a sitting."""
    from arena.evolution.outsiders import draw_styles, style_bot
    from arena.games.registry import find_game

    found = style_bot(find_game(game), changing)
    drawn = enumerate(draw_styles(found, count, seed), 1)
    return [{"bot": found.bot, "name": f"style-{n}", "genes": genes, "evolve": False} for n, genes in drawn]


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
    `method` is exact, ranges, learn, local or evolve; by default the strongest that applies. `using` is the
    genome to evolve.
    """
    from arena.evolution.exploit import exploit_config, rules_to_exploit
    from arena.solving.config import EVOLVE
    from arena.solving.replies.methods import NoMethod
    from arena.solving.replies.starting import method_from, reply_config

    given, changes = open_config(rules) if rules else None, dict(options.get("set") or {})
    method = method_from(method, using, changes)
    changes.pop("exploit.method", None)
    trust = options.get("trust", False)
    if method != EVOLVE:
        with trusting(trust):
            document = reply_config(rules_to_exploit(bot, game, given), bot, given)
        try:
            chosen = {"exploit.method": method} if method else {}
            return _start("exploit", document, options | {"set": changes | chosen})
        except NoMethod:
            if method or any(key.startswith("exploit") for key in changes):
                raise
    with trusting(trust):
        document = exploit_config(bot, game, using, given)
    return _start("evolved-exploit", document, options | {"set": changes})


def solve(config: ConfigSource, **options: Unpack[Options]) -> Run:
    """Finds an approximate equilibrium under a config's rules. A game's name stands for its usual rules."""
    is_game = isinstance(config, str) and match_word(config, game_names()) and not Path(config).is_file()
    return _start("solution", open_config({"game": config} if is_game else config), options)


def load_strategy(file: str | Path, *others: str | Path) -> Any:
    """The class of the bot that plays a strategy file, from `solve` or `exploit`. Extend it to name it.
    Given a solution of each of brag's two structures, it plays both."""
    from arena.solving.strategy_files import strategy_bot

    return strategy_bot(*(Path(each).resolve() for each in (file, *others)))


def evaluate(
    config: ConfigSource,
    genomes: Sequence[Mapping[str, Any]],
    *,
    hands: int = 10_000,
    seed: int | str | None = None,
    workers: int | None = None,
    settings: Mapping[str, Any] | Sequence[Mapping[str, Any]] | None = None,
    set: Mapping[str, Any] | None = None,
    details: bool = False,
    trust: bool = False,
) -> Any:
    """Scores sets of genes for the pool's first bot, against the rest of the pool or else against each other.

    Each plays about `hands` hands, on the same deals. Returns an array of their means in the game's unit.
    With `details` it returns two frames instead, `overall` and `by_opponent`, with intervals and styles.
    `settings` are the bot's, for all the genomes or in a list for each, and `set` changes the config.
    """
    from arena.evolution.evaluate import evaluate_genomes

    document = _changed(open_config(config), {"seed": seed, "set": set})
    given = open_config({"genomes": list(genomes), "settings": settings}).data
    where = where_from(workers, None)
    with trusting(trust):
        return evaluate_genomes(document, given["genomes"], given["settings"], hands, details, where)


def compare(
    first: Any,
    second: Any,
    against: Any = (),
    *,
    game: str | None = None,
    rules: ConfigSource | None = None,
    hands: int = 1_000_000,
    seed: int | str | None = None,
    workers: int | None = None,
    set: Mapping[str, Any] | None = None,
    progress: bool = True,
    sandbox: bool = False,
    trust: bool = False,
) -> "Compared":
    """Plays two bots on the same deals against a field, until one is clearly better or each has had `hands`.

    Bots are given as in a pool. `against` is one or a list, and by default the built-in bots.
    `sandbox` confines each bot to a process of its own.
    """
    from arena.authoring.comparing import compare_bots, comparison_config

    if not isinstance(hands, Real) or "pool" in (set or {}):
        raise ArenaError("`hands` is a number, and the bots are given as arguments, not as a pool.")
    field = against if isinstance(against, list | tuple) else [against]
    with showing_progress(progress), trusting(trust):
        sandbox = sandbox or any(key.startswith("tournament") for key in set or {})
        document = comparison_config([first, second], field, game, rules, sandbox)
        play = partial(compare_bots, hands=int(hands), where=where_from(workers, None))
        return confining_if_needed(play, _changed(document, {"seed": seed, "set": set}))


def resume(
    folder: str | Path,
    *,
    hands: int = 0,
    evenings: int = 0,
    workers: int | None = None,
    cluster: str | None = None,
    progress: bool = True,
    trust: bool = False,
) -> Run:
    """Finishes a run that was stopped.

    `hands` adds that many to a tournament, and `evenings` to an evolution, finished or not.
    """
    from arena.report.page import REPORT

    run = Run(folder)
    kind = kind_named(run.kind)
    more = _amount_to_add(kind, {"hands": hands, "evenings": evenings})
    if not more and _is_done(run):
        return run if (run.folder / REPORT).exists() else _reported(run)
    out, where = RunFolder(run.folder), where_from(workers, cluster)
    try:
        require_same_inputs(run.folder, "resumed")
        document = stored_config(run.folder)
        with showing_progress(progress), trusting(trust):
            return _reported(
                kind.extend(document, out, where, more) if more else kind.play(document, out, where)
            )
    except RunChanged as error:
        command = f"arena {kind.command.format(game=run.game)} {shlex.quote(str(run.folder / CONFIG))}"
        raise ArenaError(
            f"{error}\nIts results are untouched. Put back what changed, or start a new run with: {command}"
        ) from None


def _amount_to_add(kind: RunKind, amounts: dict[str, int]) -> int:
    for unit, amount in amounts.items():
        if amount and unit != kind.extended_by:
            advice = f"this {kind.name} can't be extended"
            if kind.extended_by:
                advice = f"for {_EXTENDS[kind.extended_by]}, use --{kind.extended_by}"
            raise ArenaError(f"--{unit} extends {_EXTENDS[unit]}; {advice}.")
        if amount and not (isinstance(amount, Real) and 0 < amount <= _MOST_ADDED and amount == int(amount)):
            raise ArenaError(f"The {unit} to add can't be {amount!r}.")
    return int(amounts[kind.extended_by]) if kind.extended_by else 0


def _is_done(run: Run) -> bool:
    with open_database(run.folder) as database:
        state = RunState(database)
        return state.is_closed and not state.has_extensions_waiting


def rerun(
    folder: str | Path,
    *,
    out: str | Path | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: bool = True,
    trust: bool = False,
) -> Run:
    """Plays a finished run again, from its folder alone, into a new one. See Run.differences."""
    run = Run(folder)
    if not _is_done(run):
        raise unfinished(folder)
    document, repeat = stored_config(run.folder), repeat_of(run.folder, out)
    with showing_progress(progress), trusting(trust):
        return _reported(kind_named(run.kind).play(document, repeat, where_from(workers, cluster)))


def dynamics(
    folder: str | Path | Run,
    *,
    generations: int = 500,
    population: int = 100,
    selection: float = 1.0,
    start: Mapping[str, float] | None = None,
    progress: bool = True,
) -> Run:
    """Adds replicator and Moran dynamics to a finished two-seat run: to its tables, and to its report.

    `start` names the bots that take part, each with its weight; by default all, in equal shares.
    """
    from arena.ranking.populations import add_dynamics

    run = Run(folder.folder if isinstance(folder, Run) else folder)
    if not run.finished:
        raise unfinished(run.folder)
    options = {"generations": generations, "population": population, "selection": selection, "start": start}
    with showing_progress(progress):
        add_dynamics(run, options)
    return _reported(Run(run.folder))


def _start(kind: str, document: Document, options: Options) -> Run:
    for name in options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    where = where_from(options.get("workers"), options.get("cluster"))
    with showing_progress(options.get("progress", True)), trusting(options.get("trust", False)):
        return _reported(kind_named(kind).play(_changed(document, options), options.get("out"), where))


def _changed(document: Document, options: Options) -> Document:
    document.update(options.get("set") or {})
    if options.get("seed") is not None:
        document.set("seed", options["seed"])
    return document


def _reported(run: StoredRun) -> Run:
    from arena.kinds.reporting import write_report

    write_report(run)
    return Run(run.folder)
