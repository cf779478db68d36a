"""Takes luck out of winnings, with control variates.

A game reports terms whose expectation is zero whatever the bots do. Any multiple of them can be taken
from the winnings without bias, provided that it was chosen before those hands were dealt. So the
multiples are fitted on earlier rounds only, and are the same for everyone.
"""

import numpy as np

from arena.compiling.kernel import Array
from arena.games.table import LUCK_TERMS

_PRIOR_ROUNDS = 4
"""The fit leans towards taking each term once, with the weight of this many rounds."""
_NEGLIGIBLE = 1e-9  # a term that duplicate play cancels leaves only rounding error, which mustn't be fitted


class LuckFit:
    """A running regression of winnings on the luck terms."""

    def __init__(self, players: int) -> None:
        self.rounds = np.zeros((), np.int64)
        self.sums = np.zeros((players, LUCK_TERMS + 1))
        self.products = np.zeros((LUCK_TERMS + 1, LUCK_TERMS + 1))

    def learn(self, luck: Array, winnings: Array) -> None:
        """Both are by round and player."""
        rows = np.concatenate([luck, winnings[..., None]], axis=-1)
        self.rounds += len(rows)
        self.sums += rows.sum(axis=0)
        self.products += np.einsum("rpi,rpj->ij", rows, rows)

    def multiples(self) -> Array:
        prior = np.ones(LUCK_TERMS)
        if self.rounds < 2:
            return prior
        centred = self.products - self.sums.T @ self.sums / self.rounds
        spread, with_winnings = centred[:-1, :-1], centred[:-1, -1]
        leaning = np.diag(np.diag(spread) * _PRIOR_ROUNDS / self.rounds + _NEGLIGIBLE * centred[-1, -1])
        return prior + np.linalg.lstsq(spread + leaning, with_winnings - spread @ prior, rcond=1e-10)[0]
