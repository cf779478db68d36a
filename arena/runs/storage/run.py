"""Reads a run's results from its folder."""

import json
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from arena.config.document import read_document
from arena.errors import ArenaError, suggestion
from arena.games.conditions import Conditions
from arena.games.registry import find_game, game_names
from arena.players.carried_files import files_to_carry
from arena.runs.storage.database import Row, open_database
from arena.runs.storage.differences import first_difference, table_difference
from arena.runs.storage.pairs import read_pairs
from arena.runs.storage.run_inputs import CONFIG

if TYPE_CHECKING:
    import pandas as pd


_RESULTS = ("leaderboard", "history", "pairs", "genomes", "genes", "progress", "champions", "highlights")
_OF_SOLVING = ("weaknesses", "convergence", "strategy", "starting_hands")
_OF_STUDIES = ("curves", "mean_curves", "effects", "variant_pairs", "failures")
_OF_DYNAMICS = ("dynamics", "shares", "fixation")
_OF_EVOLUTION = ("race", "curve", "grid", "distance", "front")
_LOGS = ("styles", "faults", "breaches", "output")
_TABLES = (*_RESULTS, *_LOGS)
_NOT_COMPARED = (*_LOGS, *_OF_DYNAMICS)
"""These hold timings and paths, or are asked for after the run."""
_DEALT_AGAIN = ("leaks", "frequencies", "hands", "decisions")


class Run:
    """The results of a tournament, an evolution, a study, an exploit or a solution."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder).expanduser().resolve()
        """Where the run is stored."""
        with open_database(self.folder) as database:
            self.kind: str = database.get("kind")
            """tournament, evolution, study, exploit or solution."""
            self.finished: bool = database.get("finished")
            """False if it was stopped, and can be resumed."""
            self.game: str = database.get("game")
            """The game's name."""
            self.seed: int | str = database.get("seed")
            """What decided every deal."""
            self.versions: dict[str, str] = database.get("versions")
            """Of Arena and the libraries that played it."""
            self.unit: str = database.get("unit")
            """What the leaderboard's figures measure, such as big blinds per 100 hands."""
            self.hands: int = database.get("hands", 0)
            """The hands played, adding up all tables."""
            self.decisions: int = database.get("decisions", 0)
            """The decisions made."""
            self.play_seconds: float = database.get("play_seconds", 0.0)
            """The time spent playing."""
            self.notes: list[str] = database.get("notes", [])
            """How it was played, and what to know when reading it."""
            self._champion: dict[str, Any] | None = database.get("champion")
            self._rules: dict[str, Any] | None = database.get("rules")
            self.conclusion: str | None = database.get("conclusion")
            """Whether an evolution improved, by how much, and until when."""
            self._findings = database.get("findings", [])
            self.winner: str | None = database.get("winner")
            """The bot that is clearly ahead of every other, or in an elimination of every other finalist."""
            self._dynamics: Row | None = database.get("dynamics")
            self._challenger: str | None = database.get("challenger")
            self.played: str = database.get("played") or self._played_by_config()
            """The game, its seats, its structure and its stakes, in words."""
            self._exploitability: Row | None = database.get("exploitability")

    @cached_property
    def champion(self) -> dict[str, Any] | None:
        """An evolution's champion, an exploit's reply or a solution, as a dict with the keys `bot`,
        `game`, `name`, `genes`, `settings` and `bred_for`, and `files` if the bot isn't built in. It can
        stand in any pool. None in a tournament or a study."""
        if not self._champion:
            return None
        known = {"bred_for": self._rules, "files": files_to_carry(self.folder, self._champion["bot"])}
        return self._champion | {key: value for key, value in known.items() if value}

    @property
    def exploitability(self) -> Row | None:
        """From `exploit` and `solve`: what the reply wins, as a dict with `value`, `low`, `high`, `method`
        and `exact`."""
        found = self._exploitability
        if not (found and self.finished):
            return None
        value = low = high = found["value"]
        if value is None:
            (own,) = (row for row in self.rows("leaderboard") if row["name"] == (self.champion or {})["name"])
            value, low, high = own["mean"], own["low"], own["high"]
        figures = {"value": value, "low": found.get("low", low), "high": found.get("high", high)}
        return figures | {"method": found["method"], "exact": found["exact"]}

    def _played_by_config(self) -> str:
        """For a run that didn't store the words. Reading results runs no user's code, and needs no config."""
        if self.game in game_names():
            with suppress(ArenaError):
                game, config = find_game(self.game), read_document(self.folder / CONFIG, "config").data
                sections = {key: config[key] for key in game.settings_type.model_fields if key in config}
                seats = (config.get("tables") or {}).get("seats")
                return str(Conditions.read(game, sections | {"tables": {"seats": seats}}))
        return self.game

    @property
    def leaderboard(self) -> "pd.DataFrame":
        """A pandas frame with a row for each bot."""
        return self.table("leaderboard")

    @property
    def history(self) -> "pd.DataFrame":
        """An evolution's evenings, a tournament's running means, or a study's results by replicate."""
        return self.table("history")

    def table(self, name: str, **options: Any) -> "pd.DataFrame":
        """One of `tables`, as a pandas frame; or `leaks`, `frequencies`, `hands` or `decisions`, for which
        the run is dealt again.

        Those four take `bot`, `hands`, `workers`, `progress` and `trust`, and the first two take `beside`.
        """
        import pandas as pd

        return pd.DataFrame(self._content(name, options))

    def rows(self, name: str, **options: Any) -> list[Row]:
        """The same tables as lists of dicts."""
        content = self._content(name, options)
        return content if isinstance(content, list) else content.to_dict("records")

    def _content(self, name: str, options: dict[str, Any]) -> "list[Row] | pd.DataFrame":
        if name in _DEALT_AGAIN and name not in self.tables:
            # Dealing lies above this package, and takes a second to load.
            return import_module("arena.analysis.tables").table_of(self, name, **options)
        if name not in self.tables:
            hint = suggestion(name, [*self.tables, *_DEALT_AGAIN])
            raise ArenaError(f"This run has no table named {name!r}. {hint}")
        if options:
            raise ArenaError(
                f"The table {name!r} is read as it was stored, so it takes no {next(iter(options))!r}."
            )
        with open_database(self.folder) as database:
            rows = read_pairs(database) if name == "pairs" else database.rows(name)
        for row in rows if name in ("genomes", "champions") else ():
            row |= {key: json.loads(row[key]) for key in ("genes", "parents") if key in row}
        return rows

    @property
    def tables(self) -> list[str]:
        """The names of the tables that a run may have. Those that don't apply to it are empty."""
        solving = _OF_SOLVING if self.kind in ("exploit", "solution") else ()
        added = [*_OF_STUDIES * (self.kind == "study"), *_OF_DYNAMICS * bool(self._dynamics)]
        evolving = _OF_EVOLUTION if self.kind == "evolution" else ()
        return [*_TABLES, *solving, *evolving, *added, *(name for name, *_ in self._findings)]

    def differences(self, other: "Run") -> list[str]:
        """The first difference in each of their results, in words. Timings and rounding don't count."""
        found = []
        if champions := first_difference({"champion": self._champion}, {"champion": other._champion}):
            found.append(f"The {champions}.")
        for name in dict.fromkeys([*self.tables, *other.tables]):
            if name not in _NOT_COMPARED:
                own, theirs = (run.rows(name) if name in run.tables else [] for run in (self, other))
                if difference := table_difference(name, own, theirs):
                    found.append(difference)
        return found

    def __repr__(self) -> str:
        return f"<{self.game} {self.kind} of {self.hands:,} hands in {self.folder}>"


def dynamics_in(run: Run) -> Row | None:
    """The settings of its population dynamics, once they have been asked for."""
    return run._dynamics


def findings_in(run: Run) -> list[tuple[str, str, bool, list[str]]]:
    """The game's own tables: the name and title of each, whether it is brief, and how it is drawn."""
    return run._findings


def challenger_in(run: Run) -> str | None:
    """A gauntlet's first bot, where it is compared with each other one at their shared tables."""
    return run._challenger


def open_run(folder: str | Path) -> Run:
    """The results in a run's folder."""
    return Run(folder)
