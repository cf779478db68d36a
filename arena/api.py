"""The commands, for Python and notebooks."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from arena.config.document import ConfigSource, Document, open_config, read_document
from arena.errors import ArenaError
from arena.progress import showing_progress
from arena.ranking.tournament import run_tournament
from arena.storage.run import Run
from arena.storage.run_folder import CONFIG, RunFolder


def evolve(
    config: ConfigSource,
    *,
    seed: int | str | None = None,
    workers: int | None = None,
    out: str | Path | None = None,
    set: Mapping[str, Any] | None = None,
    progress: bool = True,
) -> Run:
    """Runs an evolution from a file, a preset's name or a dict, whose pool may hold bot classes.

    `set` changes keys of the config, as in {"tables.seats": 6}. `out` is the run folder, by default a
    new one under runs/. With no number of `workers`, processes are used where they pay.
    """
    from arena.evolution.evolve import run_evolution  # DEAP is slow to import

    with showing_progress(progress):
        return run_evolution(_document(config, seed, set), out, workers)


def tournament(
    config: ConfigSource,
    *,
    seed: int | str | None = None,
    workers: int | None = None,
    out: str | Path | None = None,
    set: Mapping[str, Any] | None = None,
    progress: bool = True,
) -> Run:
    """Compares the bots of a config's pool. The arguments are those of `evolve`."""
    with showing_progress(progress):
        return run_tournament(_document(config, seed, set), out, workers)


def resume(folder: str | Path, *, hands: int = 0, workers: int | None = None, progress: bool = True) -> Run:
    """Finishes a run that was stopped. `hands` adds that many to a tournament, finished or not."""
    run = Run(folder)
    if hands and run.kind != "tournament":
        raise ArenaError(f"Only a tournament can be given more hands, and this run is an {run.kind}.")
    if hands < 0:
        raise ArenaError(f"The hands to add can't be {hands}.")
    if run.finished and not hands:
        return run
    document = read_document(run.folder / CONFIG, "config")
    with showing_progress(progress):
        if run.kind == "tournament":
            return run_tournament(document, RunFolder(run.folder), workers, hands)
        from arena.evolution.evolve import run_evolution

        return run_evolution(document, RunFolder(run.folder), workers)


def _document(config: ConfigSource, seed: int | str | None, changes: Mapping[str, Any] | None) -> Document:
    document = open_config(config)
    for path, value in {**(changes or {}), **({} if seed is None else {"seed": seed})}.items():
        document.set(path, value)
    return document
