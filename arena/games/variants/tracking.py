"""A variant's decisions that aren't bets, for `arena leaks`. They go by what was played."""

from typing import Any

import numpy as np

from arena.compiling.kernel import Array, Record, dual
from arena.games.actions import KIND_BITS, KIND_MASK, SAFE
from arena.games.betting.discards import DISCARDS
from arena.games.betting.tracking import POT, RAISES_BEFORE, STACK, BettingTracker
from arena.games.betting.views import EXCHANGING, FACINGS
from arena.games.tracking import DECISION
from arena.games.variants.layout import CHOOSING
from arena.games.variants.steps import usual_choice
from arena.games.variants.twist import CHOOSES

USUAL = RAISES_BEFORE
"""At such a decision this mark has the size of the usual choice, or minus the usual discard's place bit."""
_SHARES_OF_THE_POT = ("0", "up to half the pot", "up to the pot", "more than the pot")


@dual
def _size_of(amount: Any, pot: Any, limit: int) -> Any:
    """From 0 to 3, of a number or of an array."""
    if limit:
        return (amount > 0) * 1 + (amount > limit // 3) + (amount > 2 * limit // 3)
    return (amount > 0) * 1 + (2 * amount > pot) + (amount > pot)


@dual
def note_usual_choice(table: Record, view: Any, note: Record) -> None:
    if note.kind == DECISION and view._deciding == CHOOSING:
        note.marks[USUAL] = _size_of(usual_choice(table), view.pot, view._choice_limit)


def _sizes_in_words(limit: int) -> dict[int, str]:
    if not limit:
        return dict(enumerate(_SHARES_OF_THE_POT))
    tops = -1, 0, limit // 3, 2 * limit // 3, limit
    ranges = {size: (tops[size] + 1, tops[size + 1]) for size in range(4)}
    return {
        size: f"{low} to {high}" if low < high else str(low)
        for size, (low, high) in ranges.items()
        if low <= high
    }


class VariantTracker(BettingTracker):
    def actions_taken(self, decisions: Array) -> dict[str, Array]:
        codes, numbers, usual = decisions["code"], decisions["numbers"], decisions["marks"][:, USUAL]
        is_asked = (decisions["spot"] % len(FACINGS) == EXCHANGING) & (codes != SAFE)
        kinds, amounts, taken = codes & KIND_MASK, codes >> KIND_BITS, {}
        if getattr(self.settings.rules, "discard", None):
            taken["discards the usual card"] = is_asked & (usual < 0)
            taken["discards another card"] = is_asked & (kinds == DISCARDS) & (amounts != -usual)
        if choice := self.view_type._CHOICE:
            limit = choice.most or 0
            chosen = _size_of(np.minimum(amounts, limit or numbers[:, STACK]), numbers[:, POT], limit)
            sizes = np.where(kinds == CHOOSES, chosen, usual)
            for size, words in _sizes_in_words(limit).items():
                taken[f"chooses {words}"] = is_asked & (usual >= 0) & (sizes == size)
        return super().actions_taken(decisions) | taken
