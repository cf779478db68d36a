"""Partners, whose winnings count together."""

from collections.abc import Sequence

import numpy as np

from arena.compiling.kernel import Array
from arena.dealer.jobs import Job


def share_winnings(outcomes: Array, job: Job, teams: Sequence[str | None]) -> None:
    """Partners split what they won at one table in the sitting, to the nearest chip, so that they tie."""
    winnings, luck = outcomes["record"]["winnings"], outcomes["luck"]
    for team in set(filter(None, teams)):
        partners = np.array([teams[player.spec] == team for player in job.players], bool)[job.lineups]
        count = np.maximum(partners.sum(axis=1, keepdims=True), 1)
        total = (winnings * partners).sum(axis=1, keepdims=True)
        np.copyto(winnings, np.rint(total / count).astype(np.int64), where=partners)
        shared_luck = (luck * partners[..., None]).sum(axis=1, keepdims=True) / count[..., None]
        np.copyto(luck, shared_luck, where=partners[..., None])
