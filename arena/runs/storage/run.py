"""Reads a run's stored results from its folder."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

from arena.players.carried_files import files_to_carry
from arena.runs.storage.database import Row
from arena.runs.storage.opening import open_database
from arena.runs.storage.pairs import read_pairs
from arena.runs.storage.states import GameTable, RunState


class StoredRun:
    """What a run of any kind has stored. Users get a `Run`, which can also deal it again."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder).expanduser().resolve()
        """Where the run is stored."""
        with open_database(self.folder) as database:
            state = RunState(database)
            self.kind: str = state.kind
            """tournament, evolution, study, exploit, evolved-exploit, solution or learning."""
            self.finished: bool = state.finished
            """False if it was stopped, and can be resumed."""
            self.game: str = state.game
            """The game's name."""
            self.seed: int | str = state.seed
            """What decided every deal."""
            self.versions: dict[str, str] = state.versions
            """Of Arena and the libraries that played it."""
            self.unit: str = state.unit
            """What the leaderboard's figures measure, such as big blinds per 100 hands."""
            self.hands: int = state.hands
            """The hands played, adding up all tables."""
            self.decisions: int = state.decisions
            """The decisions made."""
            self.play_seconds: float = state.play_seconds
            """The time spent playing."""
            self.notes: list[str] = state.notes
            """How it was played, and what to know when reading it."""
            self.verdict: str | None = state.verdict
            """Whether an evolution's champion is better than the unevolved bot, against the panel."""
            self.conclusion: str | None = state.conclusion
            """How an evolution's own winnings changed while it trained."""
            self.winner: str | None = state.winner
            """The bot that is clearly ahead of every other, or in an elimination of every other finalist."""
            self.played: str = state.played
            """The game, its seats, its structure and its stakes, in words."""
            self._champion, self._rules = state.champion, state.rules
            self._exploitability, self._challenger = state.exploitability, state.challenger
            self._game_tables, self._dynamics = state.game_tables, state.dynamics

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

    def rows(self, name: str) -> list[Row]:
        """A table that it lacks has none."""
        with open_database(self.folder) as database:
            rows = read_pairs(database) if name == "pairs" else database.rows(name)
        if name in ("genomes", "champions"):
            for row in rows:
                row |= {key: json.loads(row[key]) for key in ("genes", "parents") if key in row}
        return rows


def dynamics_in(run: StoredRun) -> Row | None:
    return run._dynamics


def game_tables_in(run: StoredRun) -> list[GameTable]:
    return run._game_tables


def challenger_in(run: StoredRun) -> str | None:
    return run._challenger
