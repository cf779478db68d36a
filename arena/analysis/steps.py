"""Adds up decisions by their situation, their action, and the situation that the seat met next."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from arena.compiling.kernel import Array
from arena.games.choices import Choices

BLOCK, SITUATION, ACTION, NEXT = range(4)
TIMES, STAKE, GAIN, NEXT_STAKE, NEXT_GAIN = range(5)


class Steps(NamedTuple):
    """Only the steps that were taken have a row, since most never are."""

    keys: Array
    """The first four columns above. Each stratum of a situation has a number of its own."""
    sums: Array
    """The other five. After a seat's last decision in a hand, the next stake and gain are 0."""

    @classmethod
    def of(cls, choices: Choices, owners: Array, blocks: Array) -> Self:
        """`owners` tell the seats' hands apart. Both are by decision."""
        order = np.argsort(owners, kind="stable")
        situations = choices.situation * choices.names.strata + choices.stratum
        own = np.array([situations, choices.stake, choices.gain])[:, order]
        goes_on = np.diff(owners[order], append=-1) == 0
        following = np.roll(own, -1, axis=1) * goes_on
        keys = np.column_stack([blocks[order], own[0], choices.action[order], following[0]])
        sums = np.column_stack([np.ones(len(order)), *own[1:], *following[1:]])
        return cls.added([cls(keys.astype(np.uint16), sums)])

    @classmethod
    def added(cls, several: Sequence["Steps"]) -> Self:
        keys = np.concatenate([np.zeros((0, 4), np.uint16), *(each.keys for each in several)])
        sums = np.concatenate([np.zeros((0, 5)), *(each.sums for each in several)])
        distinct, rows = np.unique(keys.view(np.uint64).ravel(), return_inverse=True)
        totals = [np.bincount(rows, column, len(distinct)) for column in sums.T]
        return cls(distinct.view(np.uint16).reshape(-1, 4), np.column_stack(totals))

    def folded(self, blocks: int, chosen: Array | slice = slice(None)) -> "Steps":
        """The chosen rows, with their blocks' numbers taken modulo `blocks`."""
        keys = self.keys[chosen].copy()
        keys[:, BLOCK] %= blocks
        return Steps.added([Steps(keys, self.sums[chosen])])

    def taking(self, actions: Sequence[int]) -> "Steps":
        chosen = np.isin(self.keys[:, ACTION], actions)
        return Steps(self.keys[chosen], self.sums[chosen])

    def renamed(self, numbers: Array, *columns: int) -> "Steps":
        """`numbers` has a new one for each in those columns. Rows that become alike aren't merged."""
        keys = self.keys.copy()
        keys[:, columns] = numbers[keys[:, columns]]
        return Steps(keys, self.sums)

    def table(self, values: Array, rows: int, columns: int, shape: tuple[int, int]) -> Array:
        """Adds up a value for each step, by two columns of the keys."""
        places = np.ravel_multi_index((self.keys[:, rows], self.keys[:, columns]), shape)
        return np.bincount(places, values, shape[0] * shape[1]).reshape(shape)
