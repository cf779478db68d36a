"""A run, as its folder tells it."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from arena.storage.database import Row, open_database

if TYPE_CHECKING:
    import pandas as pd


class Run:
    """The results of a tournament or an evolution. Tables are pandas frames."""

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder).expanduser().resolve()
        with open_database(self.folder) as database:
            self.kind: str = database.get("kind")
            self.finished: bool = database.get("finished")
            self.game: str = database.get("game")
            self.seed: int | str = database.get("seed")
            self.versions: dict[str, str] = database.get("versions")
            self.unit: str = database.get("unit")
            """What the leaderboard's figures measure, such as big blinds per 100 hands."""
            self.hands: int = database.get("hands", 0)
            self.decisions: int = database.get("decisions", 0)
            self.play_seconds: float = database.get("play_seconds", 0.0)
            self.notes: list[str] = database.get("notes", [])
            """How it was played, and what to know when reading it."""
            self.champion: dict[str, Any] | None = database.get("champion")
            """An evolution's champion: its bot, name, genes and settings."""
            self.findings: list[tuple[str, str, bool]] = database.get("findings", [])
            """The game's own tables: the name and title of each, and whether it is brief."""
            self.winner: str | None = database.get("winner")
            """The bot that is clearly ahead of every other, if one is."""

    @property
    def leaderboard(self) -> "pd.DataFrame":
        return self.table("leaderboard")

    @property
    def history(self) -> "pd.DataFrame":
        """An evolution's evenings, or a tournament's running means."""
        return self.table("history")

    def table(self, name: str) -> "pd.DataFrame":
        """One of leaderboard, history, styles, pairs, faults, genomes, or the game's own."""
        import pandas as pd

        return pd.DataFrame(self.rows(name))

    def rows(self, name: str) -> list[Row]:
        """The same tables as lists of dicts."""
        with open_database(self.folder) as database:
            rows = database.rows(name)
        for row in rows if name == "genomes" else ():
            row["genes"], row["parents"] = json.loads(row["genes"]), json.loads(row["parents"])
        return rows

    def __repr__(self) -> str:
        return f"<{self.game} {self.kind} of {self.hands:,} hands in {self.folder}>"


def open_run(folder: str | Path) -> Run:
    return Run(folder)
