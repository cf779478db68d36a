"""A run's results as users get them: what it stored, and what is found by dealing it again."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from arena.errors import ArenaError, suggestion
from arena.kinds.kind import kind_named
from arena.runs.storage.database import Row
from arena.runs.storage.differences import first_difference, table_difference
from arena.runs.storage.run import StoredRun

if TYPE_CHECKING:
    import pandas as pd

_RESULTS = ("leaderboard", "history", "pairs", "genomes", "genes", "progress", "champions", "highlights")
_LOGS = ("styles", "faults", "breaches", "output")
_OF_DYNAMICS = ("dynamics", "shares", "fixation")
_NOT_COMPARED = (*_LOGS, *_OF_DYNAMICS, "learning", "learning_curves")
"""These hold timings and paths, are asked for after the run, or are missing from runs of earlier releases."""
_DEALT_AGAIN = ("leaks", "frequencies", "hands", "decisions")


class Run(StoredRun):
    """The results of a tournament, an evolution, a study, an exploit, a solution or a learned table."""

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
        if name in self.tables:
            for option in options:
                raise ArenaError(f"The table {name!r} is read as it was stored, so it takes no {option!r}.")
            return super().rows(name)
        if name not in _DEALT_AGAIN:
            hint = suggestion(name, [*self.tables, *_DEALT_AGAIN])
            raise ArenaError(f"This run has no table named {name!r}. {hint}")
        from arena.analysis.tables import table_of  # it takes a second to load

        return table_of(self, name, **options)

    @property
    def tables(self) -> list[str]:
        """The names of the tables that a run may have. Those that don't apply to it are empty."""
        dynamics = _OF_DYNAMICS if self._dynamics else ()
        of_game = [table.name for table in self._game_tables]
        return [*_RESULTS, *_LOGS, *kind_named(self.kind).tables, *dynamics, *of_game]

    def differences(self, other: "Run") -> list[str]:
        """The first difference in each of their results, in words. Timings and rounding don't count."""
        found = []
        if champions := first_difference({"champion": self._champion}, {"champion": other._champion}):
            found.append(f"The {champions}.")
        for name in dict.fromkeys([*self.tables, *other.tables]):
            if name not in _NOT_COMPARED:
                own, theirs = StoredRun.rows(self, name), StoredRun.rows(other, name)
                if difference := table_difference(name, own, theirs):
                    found.append(difference)
        return found

    def __repr__(self) -> str:
        return f"<{self.game} {self.kind} of {self.hands:,} hands in {self.folder}>"


def open_run(folder: str | Path) -> Run:
    """The results in a run's folder."""
    return Run(folder)
