"""What every kind of run has, and how one is found by its name."""

import shlex
from abc import ABC, abstractmethod
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from arena.config.document import Document
from arena.errors import ArenaError, counted
from arena.parallel.task_pool import Where
from arena.runs.config import PlayConfig
from arena.runs.storage.run import StoredRun
from arena.runs.storage.run_folder import Out, RunFolder
from arena.runs.storage.states import RunState

if TYPE_CHECKING:
    from arena.ranking.competition import Competition
    from arena.report.findings import Section


class Scored(NamedTuple):
    """The competition that gave a run's leaderboard, as it was before it was played."""

    competition: "Competition"
    names: list[str]
    """Of its pool."""


class RunKind(ABC):
    """A kind of run. `KIND`, in the module of its name, is the one instance."""

    name: ClassVar[str]
    command: ClassVar[str]
    """What follows `arena` to start one from a config."""
    config: type[PlayConfig]
    state: type[RunState] = RunState
    tables: ClassVar[tuple[str, ...]] = ()
    """Those that it has besides the ones that all runs have."""
    extended_by: ClassVar[str | None] = None
    """The option of `arena resume` that adds to it."""

    @abstractmethod
    def play(self, document: Document, out: Out, where: Where) -> StoredRun:
        """Starts a run, goes on from a folder's checkpoint, or repeats another run, as `out` says."""

    def extend(self, document: Document, folder: RunFolder, where: Where, amount: int) -> StoredRun:
        """Plays on, and adds so many of what it is `extended_by`."""
        raise NotImplementedError

    def scored(self, run: StoredRun, document: Document) -> Scored | None:
        """For dealing its hands again. None if it hasn't got so far."""
        raise ArenaError(
            f"A {self.name} has no hands to show. Play its champion in a tournament, and look at that run."
        )

    def own_bot(self, run: StoredRun, names: list[str]) -> str | None:
        """The one of its pool that the run is about, if there is one."""
        return None

    @property
    def title(self) -> str:
        return self.name

    @abstractmethod
    def findings(self, run: StoredRun, brief: bool) -> Iterator["Section"]:
        """What it found, in the order in which that is printed. A brief list is printed when a run ends."""

    def setting(self, run: StoredRun) -> str:
        return f"Played {run.played}."

    def extent(self, run: StoredRun) -> str:
        """How much was played."""
        return f"{hands_and_time(run)}."


def hands_and_time(run: StoredRun) -> str:
    return f"{counted(run.hands, 'hand')} in {run.play_seconds:,.1f} s"


def unfinished(folder: str | Path) -> ArenaError:
    command = f"arena resume {shlex.quote(str(folder))}"
    return ArenaError(f"{folder} hasn't finished. If it isn't still running, go on with: {command}")


def kind_named(name: str) -> RunKind:
    """Each is loaded only when it is needed, since most bring in slow libraries."""
    return import_module(f"arena.kinds.{name.replace('-', '_')}").KIND
