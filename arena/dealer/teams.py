"""Partners, whose winnings count together."""

from collections.abc import Sequence

import numpy as np

from arena.compiling.kernel import Array
from arena.dealer.jobs import Job


def share_winnings(outcomes: Array, job: Job, teams: Sequence[str | None]) -> None:
    """Partners at one table split what they won there in the sitting. Spare chips go to the first seats."""
    winnings, luck = outcomes["record"]["winnings"], outcomes["luck"]
    for team in set(filter(None, teams)):
        partners = np.array([teams[player.kit] == team for player in job.players], bool)[job.lineups]
        count = np.maximum(partners.sum(axis=1, keepdims=True), 1)
        share, spare = np.divmod((winnings * partners).sum(axis=1, keepdims=True), count)
        np.copyto(winnings, share + (partners.cumsum(axis=1) <= spare), where=partners)
        shared_luck = (luck * partners[..., None]).sum(axis=1, keepdims=True) / count[..., None]
        np.copyto(luck, shared_luck, where=partners[..., None])
