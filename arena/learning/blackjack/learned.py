"""What the trials say: the best play in each cell, how sure that is, and what every play is worth."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from arena.compiling.kernel import Array, Record
from arena.games.blackjack.charts.chart import CLOSE, COLUMNS, ROWS, UNSAID, Chart
from arena.games.blackjack.findings import edge, overall
from arena.games.blackjack.layout import TENTHS
from arena.games.blackjack.settings import BlackjackRules
from arena.learning.blackjack.trials import DOUBLING, HITTING, PLAYS, SPLITTING, STANDING, SURRENDERING
from arena.learning.learners import is_near_tie, mean_and_error


def best_plays(cells: Array) -> Array:
    """For each cell, a bit for each play that beat the best of those before it."""
    plays, best = np.zeros(cells.shape, np.int64), np.full(cells.shape, STANDING)
    rows, columns = np.indices(cells.shape)
    for play in range(HITTING, len(PLAYS)):
        better = cells["gains"]["sum"][rows, columns, play, best] > 0
        plays |= better << play
        best[better] = play
    return plays


@dataclass(frozen=True)
class Learned:
    """The sums from all the trials, and the table that follows from them."""

    rules: BlackjackRules
    rounds: int
    cells: Array
    tally: Record

    @property
    def edge(self) -> dict[str, float | None]:
        """In percent, with its 95% interval, over the rounds after the warm-up."""
        return edge(overall(self.tally))

    @cached_property
    def chart(self) -> Chart:
        """With the cells marked that are too close to call."""
        return {
            row: " ".join(map(_code, cells, plays))
            for row, cells, plays in zip(ROWS, self.cells, best_plays(self.cells).tolist(), strict=True)
        }

    @cached_property
    def values(self) -> list[dict[str, Any]]:
        """A row for each play in each cell: chances in percent, and values in first bets."""
        plays = best_plays(self.cells)
        return [
            {"hand": ROWS[row], "up": COLUMNS[column], **figures}
            for row, column in np.ndindex(self.cells.shape)
            for figures in _values(self.cells[row, column], int(plays[row, column]))
        ]


def _first_choice(plays: int) -> int:
    return max(plays.bit_length() - 1, STANDING)


def _code(cell: Record, plays: int) -> str:
    if not cell["results"]["trials"][STANDING]:
        return UNSAID
    otherwise = "h" if plays >> HITTING & 1 else "s"
    codes = {
        DOUBLING: "D" + otherwise,
        SPLITTING: "P",
        SURRENDERING: "R" + ("p" if plays >> SPLITTING & 1 else otherwise),
    }
    best = _first_choice(plays)
    code = codes.get(best, otherwise.upper())
    return code + CLOSE if _is_close(cell, best) else code


def _is_close(cell: Record, best: int) -> bool:
    gains = [cell["gains"][max(best, other), min(best, other)] for other in range(len(PLAYS))]
    return any(is_near_tie(*each.tolist()) for each in gains if each["trials"])


def _values(cell: Record, plays: int) -> Iterator[dict[str, Any]]:
    for play, name in enumerate(PLAYS):
        if trials := int(cell["results"]["trials"][play]):
            wins, losses = int(cell["wins"][play]), int(cell["losses"][play])
            value, error = mean_and_error(*cell["results"][play].tolist())
            best = play == _first_choice(plays)
            yield {
                "action": name,
                "wins": 100 * wins / trials,
                "losses": 100 * losses / trials,
                "ties": 100 * (trials - wins - losses) / trials,
                "value": value / TENTHS,
                "error": error / TENTHS if trials > 1 else None,
                "trials": trials,
                "verdict": "" if not best else "close" if _is_close(cell, play) else "best",
            }
