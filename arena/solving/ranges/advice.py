"""What the bot would win back from a best reply by another action, in each kind of spot."""

from typing import Any

import numpy as np

from arena.compiling.kernel import Array
from arena.games.betting.actions import CALL, CALLS, FOLD, FOLDS, RAISES
from arena.games.betting.layout import MAX_STREETS
from arena.games.betting.views import FACINGS
from arena.solving.ranges.asking import SCORING
from arena.solving.ranges.best_reply import Node
from arena.solving.ranges.lines import Line
from arena.solving.replies.weaknesses import BANDS, FIRST_VALUE_BAND, Changes, band_of, is_clear

_KINDS = FOLDS, CALLS, RAISES
"""In the order of the menu's first entries."""
_TAKEN = len(_KINDS)
TALLY = MAX_STREETS * len(FACINGS), len(_KINDS), BANDS, len(_KINDS) + 1
"""By spot, action taken and band of quality: the gain from each action instead, and how often it is taken."""


class Advice:
    """Carries the reply's range down a solved tree, and the value of each of the bot's hands back up."""

    def __init__(self, seat: int, streets: range) -> None:
        self._seat, self._streets = seat, streets
        self.tally = np.zeros(TALLY)

    def add(self, node: Node, chances: Array, scale: float) -> Array:
        """`chances` are the reply's, by cell. Returns the bot's values."""
        line, boards = node.line, node.theirs.boards
        if not chances.any():
            return np.zeros(boards.size)
        if node.deals:
            total = np.zeros(boards.size)
            for dealt in node.deals:
                following = dealt.theirs.boards
                values = self.add(dealt, np.resize(chances, following.size) * following.is_possible, scale)
                total += values.reshape(-1, boards.size).sum(axis=0)
            return total / boards.next_cards
        if line.over:
            return boards.paid(chances, line.payoffs(self._seat))
        if node.choices is None:
            return self._at_its_decision(node, chances, scale)
        total = np.zeros(boards.size)
        for number, option in enumerate(line.options[: node.choices.max() + 1]):
            total += self.add(node.branches[option], chances * (node.choices == number), scale)
        return total

    def _at_its_decision(self, node: Node, chances: Array, scale: float) -> Array:
        """A hand that never comes here is taken to call or fold, whichever is better."""
        values = {following: self.add(branch, chances, scale) for following, branch in node.branches.items()}
        if node.line.view.street in self._streets:
            self._tally(node, values, node.theirs.boards.opposed(chances), scale * node.theirs.boards.chance)
        reach = node.theirs.chances(SCORING)
        total = sum(branch.theirs.chances(SCORING) * values[each] for each, branch in node.branches.items())
        passive = [values[each] for each in node.line.plain_options if each.action in (CALL, FOLD)]
        return np.divide(total, reach, out=np.max(passive, axis=0), where=reach > 0)

    def _tally(self, node: Node, values: dict[Line, Array], opposed: Array, scale: float) -> None:
        view = node.line.view
        for taken, branch in node.branches.items():
            cells, weights = branch.theirs.hands["cell"], scale * branch.theirs.hands["weights"][:, SCORING]
            if not len(cells):
                continue
            bands = band_of(node.theirs.boards.qualities(cells, view.street))
            tally = self.tally[view._spot(), _entry_of(taken)]
            tally[:, _TAKEN] += np.bincount(bands, weights * opposed[cells], BANDS)
            for instead in node.line.plain_options:
                gains = values[instead][cells] - values[taken][cells]
                tally[:, _entry_of(instead)] += np.bincount(bands, weights * gains, BANDS)


def _entry_of(line: Line) -> int:
    return (FOLD, CALL, line.action).index(line.action)


class RangeChanges(Changes):
    """From tallies by batch of boards. Half the batches choose a change, and half score it."""

    def __init__(self, tallies: Array) -> None:
        super().__init__()
        self._scoring = tallies[1::2]
        halves = np.stack([tallies[::2].mean(axis=0), self._scoring.mean(axis=0)], axis=-1)
        taken = tallies[..., _TAKEN].sum(axis=(0, -1))
        for spot, action in np.argwhere(taken).tolist():
            self.taken[spot, _KINDS[action]] = taken[spot, action]
            for entry in range(len(_KINDS)):
                gains = halves[spot, action, :, entry].T
                if _KINDS[entry] == RAISES != _KINDS[action]:
                    gains[:, :FIRST_VALUE_BAND] = 0  # as after sampling, no bluff is advised
                self.gains[spot, _KINDS[action], entry] = gains

    def worth(self, change: tuple[Any, int, int], bands: slice) -> tuple[float, float]:
        spot, kind, entry = change
        batches = self._scoring[:, spot, _KINDS.index(kind), bands, entry].sum(axis=1)
        return batches.mean() * is_clear(batches.mean(), batches.var(ddof=1) / len(batches)), 1
