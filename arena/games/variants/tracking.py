"""A variant's decisions that aren't bets, for `arena leaks`."""

import numpy as np

from arena.compiling.kernel import Array
from arena.games.actions import KIND_BITS, KIND_MASK, SAFE
from arena.games.betting.discards import DISCARDS
from arena.games.betting.tracking import POT, BettingTracker
from arena.games.betting.views import EXCHANGING, FACINGS
from arena.games.variants.twist import CHOOSES


class VariantTracker(BettingTracker):
    def actions_taken(self, decisions: Array) -> dict[str, Array]:
        codes, pots = decisions["code"], decisions["numbers"][:, POT]
        is_asked = (decisions["spot"] % len(FACINGS) == EXCHANGING) & (codes != SAFE)
        chose, amounts = is_asked & (codes & KIND_MASK == CHOOSES), codes >> KIND_BITS
        taken = {
            "makes the usual choice": is_asked,
            "picks its own discard": is_asked & (codes & KIND_MASK == DISCARDS),
            "chooses 0": chose & (amounts == 0),
        }
        if self.view_type._chooses_chips.fget(None):
            taken["chooses up to half the pot"] = chose & (amounts > 0) & (2 * amounts <= pots)
            taken["chooses up to the pot"] = chose & (2 * amounts > pots) & (amounts <= pots)
            taken["chooses more than the pot"] = chose & (amounts > pots)
        else:
            taken["chooses more than 0"] = np.logical_and(chose, amounts > 0)
        return super().actions_taken(decisions) | taken
