"""Finds the decisions that one bot makes otherwise than another, and ranks them by what they cost.

A decision is credited with the chips that move before the seat's next one, and with what the other bot makes
of that next situation. So a mistake on the river isn't laid on the call that led there.
Where sizes are open, how much to bet is a decision of its own, and isn't laid on the choice to bet.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from arena.analysis.gaps import FEWEST_HANDS, gap_columns
from arena.analysis.steps import (
    ACTION,
    BLOCK,
    GAIN,
    NEXT,
    NEXT_GAIN,
    NEXT_STAKE,
    SITUATION,
    STAKE,
    TIMES,
    Steps,
)
from arena.compiling.kernel import Array
from arena.games.choices import ChoiceNames
from arena.ranking.intervals import ALPHA, Estimate, clear_of_zero, unseen_error
from arena.runs.storage.database import Row
from arena.runs.storage.leaks import DECISION

_CLEAR_ERRORS, _LEAST_DIFFERENCE = 3, 0.05
"""By how much the shares of an action must differ, for two bots to play a situation differently."""
_FEWEST_TO_VALUE = 30
"""Of the other bot's decisions in a situation. With fewer, it is valued by both bots' play."""
_ONLY_OF_PARTS = ("per_hand", "mean", "low", "high", "beside_mean")


class _Habit(NamedTuple):
    """In these situations of one spot, the bot takes one action more often, and another less."""

    gaps: "_Gaps"
    does: int
    instead: int
    situations: list[int]


class _Side:
    """One bot's sums. Those of chips are by block and stratum, and the counts by situation."""

    def __init__(self, steps: Steps, names: ChoiceNames, blocks: int) -> None:
        self.steps, self._shape = steps, (blocks, names.situations * names.strata)
        taken = steps.table(steps.sums[:, TIMES], SITUATION, ACTION, (self._shape[1], len(names.actions)))
        self.taken = taken.reshape(names.situations, names.strata, -1).sum(axis=1)
        self.times, self.times_by_stratum = self.taken.sum(axis=1), taken.sum(axis=1)
        self.stakes, self.gains = (self._by_block(steps.sums[:, column]) for column in (STAKE, GAIN))

    def looking_ahead(self, values: Array) -> Estimate:
        """Its gain for each chip at stake, if its next situation were worth these values."""
        sums = self.steps.sums
        ahead = sums[:, NEXT_STAKE] * values[self.steps.keys[:, NEXT]]
        return _ratio(self._by_block(sums[:, GAIN] - sums[:, NEXT_GAIN] + ahead), self.stakes)

    def leads_to(self, weights: Array) -> Array:
        """The stakes that it takes to each next situation, from so much in each situation."""
        keys, each = self.steps.keys, weights / np.maximum(self.stakes.sum(axis=0), 1)
        carried = each[keys[:, SITUATION]] * self.steps.sums[:, NEXT_STAKE]
        return np.bincount(keys[:, NEXT], carried, len(weights))

    def share_of(self, whole: "_Side") -> Array:
        """Of the stakes in each stratum."""
        return self.stakes.sum(axis=0) / np.maximum(whole.stakes.sum(axis=0), 1)

    def _by_block(self, values: Array) -> Array:
        return self.steps.table(values, BLOCK, SITUATION, self._shape)


class _Gaps:
    """What the bot's decisions gain beside the other's, in chips a hand, less those set `apart`."""

    def __init__(
        self, own: _Side, other: _Side, values: Estimate, stakes: Array, apart: Sequence["_Gaps"] = ()
    ) -> None:
        self.own, self.other = own, other
        self._values, self._stakes, self._apart = values, stakes.reshape(len(own.times), -1), apart
        first, second = (side.looking_ahead(values.means) for side in (own, other))
        self._residuals = first.residuals - second.residuals
        self.by_situation: Array = self._added(first.means - second.means)
        first, second = (_ratio(side.gains, side.stakes) for side in (own, other))
        self.to_the_end: Array = self._added(first.means - second.means)
        """With the rest of the hand as each bot really played it."""
        for each in apart:
            self.by_situation -= each.by_situation
            self.to_the_end -= each.to_the_end

    def residuals(self, situations: list[int]) -> Array:
        """They allow for the error in the next situations' values."""
        chosen = np.zeros_like(self._stakes)
        chosen[situations] = self._stakes[situations]
        weights = chosen.ravel()
        moved = self.own.leads_to(weights) - self.other.leads_to(weights)
        apart = sum(each.residuals(situations) for each in self._apart)
        return self._residuals @ weights + self._values.residuals @ moved - apart

    def _added(self, by_stratum: Array) -> Array:
        return (self._stakes * by_stratum.reshape(self._stakes.shape)).sum(axis=1)


def _merged_strata(names: ChoiceNames, other: Steps) -> Array:
    """A new number for each. One that the other bot seldom meets joins the nearest that it often does."""
    times = np.bincount(other.keys[:, SITUATION], other.sums[:, TIMES], names.situations * names.strata)
    is_rare, places = times.reshape(-1, 1, names.strata) < _FEWEST_TO_VALUE, np.arange(names.strata)
    nearest = np.where(is_rare, names.strata, abs(places[:, None] - places)).argmin(axis=2)
    return (np.arange(names.situations)[:, None] * names.strata + nearest).ravel()


def _gaps(names: ChoiceNames, own: Steps, beside: Steps, hands: Array) -> list[_Gaps]:
    """Those of what to do, and then those of how much, for each action that has sizes."""
    merged = _merged_strata(names, beside)
    own, beside = (steps.renamed(merged, SITUATION, NEXT) for steps in (own, beside))
    first, second = (
        _Side(steps.renamed(names.unsized, ACTION), names, len(hands)) for steps in (own, beside)
    )
    is_rare = second.times_by_stratum < _FEWEST_TO_VALUE
    values = _ratio(second.gains + is_rare * first.gains, second.stakes + is_rare * first.stakes)
    stakes, of_sizes = first.stakes.sum(axis=0) / hands.sum(), []
    for _, *sizes in names.sizes:
        own_bets, other_bets = (_Side(steps.taking(sizes), names, len(hands)) for steps in (own, beside))
        # Sizes can be compared only on as many bets as both make. The rest belong to the choice to bet.
        shared = np.minimum(own_bets.share_of(first), other_bets.share_of(second))
        of_sizes.append(_Gaps(own_bets, other_bets, values, stakes * shared))
    return [_Gaps(first, second, values, stakes, of_sizes), *of_sizes]


def decision_rows(
    names: ChoiceNames,
    own: Steps,
    beside: Steps,
    hands: Array,
    scale: float,
    at_risk: float = 0,
    with_cards: bool = True,
) -> list[Row]:
    """`hands` are the bot's, by block. Without `with_cards`, nothing tells what the other bot held."""
    if len(hands) < 2:
        return []
    habits = [habit for gaps in _gaps(names, own, beside, hands) for habit in _habits(names, gaps)]
    if not habits:
        return []
    gap = Estimate(
        np.array([habit.gaps.by_situation[habit.situations].sum() for habit in habits]),
        np.column_stack([habit.gaps.residuals(habit.situations) for habit in habits]),
        unseen_error(at_risk, hands.sum()),
    )
    clear, margins = clear_of_zero(gap.means, gap.variances, len(hands), ALPHA), gap.margins(ALPHA)
    rows, ranked = [], 0
    for place in np.argsort(gap.means, kind="stable").tolist():
        gaps, does, instead, situations = habits[place]
        first, second = gaps.own, gaps.other
        is_leak = clear[place] and gap.means[place] < 0 and gaps.to_the_end[situations].sum() < 0
        ranked += bool(is_leak)
        costliest = situations[gaps.by_situation[situations].argmin()]
        times, taken = first.times[situations], first.taken[situations, does].sum()
        # The other's share is over the bot's own mix of these situations.
        beside_shares = second.taken[situations, does] / second.times[situations]
        rows.append(
            {
                "split": DECISION,
                "part": names.part(costliest, does),
                "hands": int(taken),
                "share": float(100 * taken / times.sum()),
                **dict.fromkeys(_ONLY_OF_PARTS),
                "beside_share": float(100 * beside_shares @ times / times.sum()) if with_cards else None,
                **gap_columns(gap.means[place], margins[place], scale),
                "cost": float(scale * max(-gap.means[place], 0)),
                "clear": bool(clear[place]),
                "rank": ranked if is_leak else None,
                "situation": names.in_words(situations) if with_cards else names.spot_of(costliest),
                "does": names.actions[does],
                "instead": names.actions[instead],
            }
        )
    return rows


def _habits(names: ChoiceNames, gaps: _Gaps) -> Iterator[_Habit]:
    """They are chosen by the actions alone, so that luck in the results has no say in which are tested."""
    own, other = gaps.own, gaps.other
    found = defaultdict[tuple[str, int, int], list[int]](list)
    for situation in np.flatnonzero(own.times * other.times).tolist():
        times = np.array([own.times[situation], other.times[situation]])
        more = own.taken[situation] / times[0] - other.taken[situation] / times[1]
        does = int(more.argmax())
        share = (own.taken[situation, does] + other.taken[situation, does]) / times.sum()
        error = np.sqrt(share * (1 - share) * (1 / times).sum())
        if more[does] > max(_CLEAR_ERRORS * error, _LEAST_DIFFERENCE):
            found[names.spot_of(situation), does, int(more.argmin())].append(situation)
    for (_, does, instead), situations in found.items():
        if min(own.times[situations].sum(), other.times[situations].sum()) >= FEWEST_HANDS:
            yield _Habit(gaps, does, instead, situations)


def _ratio(gains: Array, stakes: Array) -> Estimate:
    """0 for a situation that never came up, or in which nothing was at stake."""
    with np.errstate(divide="ignore", invalid="ignore"):
        estimate = Estimate.of(gains, stakes)
    return Estimate(
        *(np.nan_to_num(each, posinf=0, neginf=0) for each in (estimate.means, estimate.residuals))
    )
