"""Adds evenings to an evolution, and plays or repeats one that has had some added.

Its first leg is its config. Each further leg reopens the last checkpoint, plays the added evenings, and
chooses and scores a champion afresh. The config never changes: the database has the evenings that each leg
`added`, and the evening after which each one that has begun was `reopened`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any

from arena.config.document import Document
from arena.errors import ArenaError, counted
from arena.evolution.config import Evolution
from arena.evolution.front import FOLDER as FRONT
from arena.parallel.task_pool import Where
from arena.runs.storage.database import Database, Row, open_database
from arena.runs.storage.files import write_whole
from arena.runs.storage.run import Run
from arena.runs.storage.run_folder import CHAMPION, Out, Repeat, RunFolder
from arena.runs.storage.viewer_hands import VIEWER_HANDS

_CLOSING_STAGES = ("shortlist", "trial", "race", "front", "final", "curve", "grid", "solved")
"""How the names of the stages after the last evening begin, and so the keys of their checkpoints."""


def play_legs(
    run_evolution: Callable[[Document, Out, Where], Run],
    document: Document,
    out: RunFolder | Repeat,
    where: Where,
    more_evenings: int = 0,
) -> Run:
    """Plays every leg that is left. A run that was stopped ends as planned before any evenings are added."""
    original = out.original_facts
    if isinstance(out, Repeat):
        first = _of_first_leg(original) if original.get("reopened") else original
        folder = run_evolution(document, out._replace(original_facts=first), where).folder
    else:
        folder = out.path
    while True:
        with open_database(folder) as database:
            before = _legs(database)
        added, reopened = [*before["added"], *[more_evenings] * bool(more_evenings)], before["reopened"]
        if before["closed"]:
            if len(reopened) == len(added):
                return _noted(folder)
            reopened = [*reopened, before["evenings"]]
        repeated = original if len(reopened) == len(added) else {}
        leg = _Leg(folder, repeated, before, added, reopened)
        run_evolution(config_of_leg(document, added, reopened), leg, where)
        more_evenings = 0


def config_of_leg(document: Document, added: list[int], reopened: list[int]) -> Document:
    """Of the last one that has begun."""
    return _lengthened(document, reopened[-1] + added[len(reopened) - 1]) if reopened else document


def _of_first_leg(original: Row) -> Row:
    """A time limit has to end it where it did before. The stored ending is the last leg's, not this one's."""
    kept = {key: original[key] for key in original if not key.startswith(("champion", *_CLOSING_STAGES))}
    return kept | {"evenings": original["reopened"][0]}


def _legs(database: Database) -> Row:
    return {
        "added": database.get("added") or [],
        "reopened": database.get("reopened", []),
        "closed": database.get("finished") and not database.get("unpublished"),
        "evenings": database.get("evenings"),
    }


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

    def __init__(self, path: Path, repeated: Row, before: Row, added: list[int], reopened: list[int]) -> None:
        super().__init__(path, repeated)
        self._before, self._added, self._reopened = before, added, reopened

    @contextmanager
    def locked(self) -> Iterator[None]:
        with super().locked():
            with self.database() as database:
                if _legs(database) != self._before:
                    raise ArenaError(f"{self.path} was changed by another process meanwhile. Try again.")
                database.put(added=self._added, reopened=self._reopened)
                if self._before["closed"]:
                    _keep_champions(self.path, self._before["evenings"])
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


def _on_kept_champions(folder: Path, evenings: list[int]) -> Iterator[str]:
    names = [name for evening in evenings for name in _kept_names(evening) if (folder / name).exists()]
    if names:
        yield f"What was champion before is kept as {', '.join(names)}."


def _reopen(database: Database) -> None:
    """The champion and the leaderboard stay until new ones replace them."""
    database.forget(*_CLOSING_STAGES)
    faults = database.rows("faults")
    database.replace("faults", [row for row in faults if not row["stage"].startswith(_CLOSING_STAGES)])
    database.replace("highlights", [])
    hands = database.rows(VIEWER_HANDS)
    database.replace(VIEWER_HANDS, [row for row in hands if not row["key"].startswith(_CLOSING_STAGES)])
    database.put(ending=None, unpublished=True)


def _noted(folder: Path) -> Run:
    with open_database(folder) as database:
        if reopened := database.get("reopened"):
            ending, *others = database.get("notes")
            added = counted(sum(database.get("added")), "evening")
            note = f"Its config.yaml gives the first {reopened[0]:,}, and arena resume added {added}."
            database.put(notes=[ending, note, *_on_kept_champions(folder, reopened), *others])
    return Run(folder)
