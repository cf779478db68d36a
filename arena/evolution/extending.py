"""Adds evenings to an evolution, and plays or repeats one that has had some added.

Its first leg is its config. Each further leg reopens the last checkpoint, plays the added evenings, and
chooses and scores a champion afresh. The config never changes: the database has the evenings that each leg
`added`, and the evening after which each one that has begun was `reopened`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

from arena.config.document import Document
from arena.errors import ArenaError, counted
from arena.evolution.config import Evolution
from arena.evolution.front import FOLDER as FRONT
from arena.runs.session import forget_stages
from arena.runs.storage.database import Database
from arena.runs.storage.files import write_whole
from arena.runs.storage.opening import open_database
from arena.runs.storage.run_folder import CHAMPION, RunFolder
from arena.runs.storage.states import EvolutionState
from arena.runs.storage.viewer_hands import VIEWER_HANDS

_CLOSING_STAGES = ("shortlist", "trial", "race", "front", "final", "curve", "grid", "solved", "panel")
"""How the names of the stages after the last evening begin, and so the keys of their checkpoints."""


class _Legs(NamedTuple):
    """How far a run has got."""

    added: list[int]
    reopened: list[int]
    is_closed: bool
    evenings: int

    @classmethod
    def of(cls, database: Database) -> "_Legs":
        state = EvolutionState(database)
        return cls(state.added, state.reopened, state.is_closed, state.evenings)


def legs_left(document: Document, folder: Path, more_evenings: int) -> Iterator[tuple[Document, RunFolder]]:
    """The config of each, and the folder to play it in. A run ends as planned before it is added to."""
    while True:
        with open_database(folder) as database:
            before = _Legs.of(database)
        added = [*before.added, more_evenings] if more_evenings else before.added
        reopened, more_evenings = before.reopened, 0
        if before.is_closed:
            if len(reopened) == len(added):
                return
            reopened = [*reopened, before.evenings]
        yield config_of_leg(document, added, reopened), _Leg(folder, before, added, reopened)


def config_of_leg(document: Document, added: list[int], reopened: list[int]) -> Document:
    """Of the last one that has begun."""
    return _lengthened(document, reopened[-1] + added[len(reopened) - 1]) if reopened else document


def _lengthened(document: Document, evenings: int) -> Document:
    """With no other limit. If it was measured as often as the default has it, so it is at its new length."""
    written: dict[str, Any] = document.data["evolution"]
    lengths = {key: written.get(key) for key in ("scheme", "evenings", "hands", "seconds", "plateau")}
    changes = {"evenings": evenings, "hands": None, "seconds": None, "plateau": None}
    if written.get("measure_every") == Evolution.model_validate(lengths).measure_every:
        changes["measure_every"] = None
    return deepcopy(document).update({f"evolution.{key}": value for key, value in changes.items()})


class _Leg(RunFolder):
    """Changes the run only once it is locked, by when the bots have loaded and the workers have started."""

    def __init__(self, path: Path, before: _Legs, added: list[int], reopened: list[int]) -> None:
        super().__init__(path)
        self._before, self._added, self._reopened = before, added, reopened

    @contextmanager
    def locked(self) -> Iterator[None]:
        with super().locked():
            with self.database() as database:
                if _Legs.of(database) != self._before:
                    raise ArenaError(f"{self.path} was changed by another process meanwhile. Try again.")
                state = EvolutionState(database)
                state.added, state.reopened = self._added, self._reopened
                if self._before.is_closed:
                    _keep_champions(self.path, self._before.evenings)
                    _reopen(database)
            yield


def _kept_names(evening: int) -> tuple[str, str]:
    """Of the champion and the front of that ending. Each is as deep as its original, which may name bots/."""
    return f"champion-evening-{evening}.yaml", f"{FRONT}-evening-{evening}"


def _keep_champions(folder: Path, evening: int) -> None:
    champion, front = _kept_names(evening)
    copies = {folder / CHAMPION: folder / champion}
    copies |= {file: folder / front / file.name for file in (folder / FRONT).glob("*.yaml")}
    for original, copy in copies.items():
        if original.is_file():
            copy.parent.mkdir(exist_ok=True)
            write_whole(copy, original.read_bytes().decode())


def on_extensions(folder: Path, state: EvolutionState) -> Iterator[str]:
    reopened = state.reopened
    if reopened:
        added = counted(sum(state.added[: len(reopened)]), "evening")
        yield f"Its config.yaml gives the first {reopened[0]:,}, and arena resume added {added}."
    kept = [name for evening in reopened for name in _kept_names(evening) if (folder / name).exists()]
    if kept:
        yield f"What was champion before is kept as {', '.join(kept)}."


def _reopen(database: Database) -> None:
    """The champion and the leaderboard stay until new ones replace them."""
    forget_stages(database, _CLOSING_STAGES)
    faults = database.rows("faults")
    database.replace("faults", [row for row in faults if not row["stage"].startswith(_CLOSING_STAGES)])
    database.replace("highlights", [])
    hands = database.rows(VIEWER_HANDS)
    database.replace(VIEWER_HANDS, [row for row in hands if not row["key"].startswith(_CLOSING_STAGES)])
    state = EvolutionState(database)
    state.ending, state.race, state.unpublished = None, None, True
