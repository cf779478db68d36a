"""Who is ahead of whom in a stage. Ranks, verdicts and the winner all come from here."""

from dataclasses import dataclass

import numpy as np

from arena.compiling.kernel import Array
from arena.ranking.intervals import Estimate, clear_gaps, margin
from arena.ranking.ledger import HeadToHead


@dataclass(frozen=True)
class Comparison:
    """Of a stage's entrants, by their places in it."""

    order: Array
    """The best first."""
    gaps: Array
    """Each row's lead over each column."""
    margins: Array
    leads: Array
    """Whether each row is clearly ahead of each column."""

    @classmethod
    def of_totals(cls, estimate: Estimate, alpha: float) -> "Comparison":
        gaps, order = estimate.means[:, None] - estimate.means, np.argsort(-estimate.means, kind="stable")
        return cls._tested(order, gaps, estimate.difference_variances(), len(estimate.residuals), alpha)

    @classmethod
    def of_gauntlet(cls, estimate: Estimate, met: HeadToHead, alpha: float) -> "Comparison":
        """The challenger's total is against other opponents than anyone else's, so it isn't compared.

        The challenger, at place 0, is compared with each bot at the tables that the two shared.
        """
        gaps, variances = estimate.means[:, None] - estimate.means, estimate.difference_variances()
        gaps[0, 1:] = met.means[0, 1:] - met.means[1:, 0]
        gaps[1:, 0] = -gaps[0, 1:]
        # Exact where one's gain is the other's loss, and otherwise an upper bound.
        deviations = np.sqrt(met.variances[0, 1:]) + np.sqrt(met.variances[1:, 0])
        variances[0, 1:] = variances[1:, 0] = deviations**2
        order = np.lexsort((-estimate.means, np.sign(gaps[0])))
        return cls._tested(order, gaps, variances, len(estimate.residuals), alpha)

    @classmethod
    def _tested(cls, order: Array, gaps: Array, variances: Array, samples: int, alpha: float) -> "Comparison":
        ranks = np.argsort(order)
        leads = clear_gaps(gaps, variances, samples, alpha) & (ranks[:, None] < ranks)
        return cls(order, gaps, margin(variances, samples, alpha), leads)

    def verdict(self, own: int, other: int) -> str:
        return "better" if self.leads[own, other] else "worse" if self.leads[other, own] else "unclear"
