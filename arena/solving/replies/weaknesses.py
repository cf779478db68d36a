"""Where a bot gives most away to a reply, and what it could do there instead, in the game's words."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np

from arena.compiling.kernel import Array
from arena.games.actions import KIND_MASK, kind_in_words
from arena.games.betting.actions import CALLS, RAISES, RAISES_TO
from arena.games.betting.views import FACINGS, BettingView
from arena.runs.storage.database import Row
from arena.runs.training import Threads, Trainer
from arena.solving.replies.trials import UNSEEN, Trials
from arena.solving.small.sequence_form import SmallGame

_SHOWN = 5
BANDS, _BAND_WIDTH = 20, 5
_SPOTS, _KINDS = 4 * len(FACINGS), 32
"""A spot in which the seat is blind has a number of its own, `_SPOTS` higher."""
_CHOOSING, _SCORING, _SQUARES = range(3)
_RAISING_ENTRIES = slice(BettingView._MENU.index("raise"), len(BettingView._MENU)), slice(-1, None)
"""The menu's raises, and the overbet that follows any menu."""
FIRST_VALUE_BAND = 70 // _BAND_WIDTH
"""From this one up, a raise may be suggested after sampling."""
_CLEAR_ERRORS = 2.5
_SMALLEST_SHARE = 0.02
"""Of the largest weakness, for another to be listed."""
_PARTS = (1, 0.5, 0.25, 0.1, 0.05, 0.02)
_ROUNDING = 1e-9


@dataclass
class Changes:
    """What the bot would gain against the reply, in chips a hand, by one change to one kind of spot."""

    gains: dict[tuple[Any, int, int], Array] = field(
        default_factory=lambda: defaultdict(lambda: np.zeros((3, BANDS)))
    )
    """By the spot, the kind of action that it takes, and the menu's entry that it could take instead.
    Each has a row to choose the hands by, a row to score them by, and variances, by band of strength."""
    taken: Counter[tuple[Any, int]] = field(default_factory=Counter)
    """How often it takes each kind of action."""

    def worth(self, change: tuple[Any, int, int], bands: slice) -> tuple[float, float]:
        """What it clearly gains, or else 0; and in what part of the cases to make it."""
        _, worth, variance = self.gains[change][:, bands].sum(axis=1)
        return worth * is_clear(worth, variance), 1


class ExactChanges(Changes):
    """A reply is no equilibrium, so even a perfect bot could gain against it.

    Here a change is worth only what it takes off the exploitability, once a new reply has answered it.
    """

    def __init__(self, game: SmallGame, chances: list[Array], replies: list[Array]) -> None:
        super().__init__()
        self._game, self._chances, self._before = game, chances, game.exploitability(chances)
        self._moves = defaultdict[tuple[Any, int, int], list[tuple[int, int, int, int]]](list)
        """For each change: seats and bands, with the sequences that it moves a chance from and to."""
        for seat in range(2):
            self._add(seat, game.plan(1 - seat, replies[1 - seat]))

    def _add(self, seat: int, other: Array) -> None:
        game, chances = self._game, self._chances[seat]
        own = game.plan(seat, chances) / 2
        values, counts = (game.values(seat, chances, other, counting) for counting in (False, True))
        for _, _, view, first, choices in game.every_spot([seat]):
            open_ones = list(enumerate(choices.items(), first))
            # Spots that this reply avoids count too, since a new one may go there.
            for sequence, (action, _) in (each for each in open_ones if chances[each[0]]):
                spot = view._spot() if isinstance(view, BettingView) else str(view)
                band = int(band_of(view._strength))
                kind = _kind(action.code)
                self.taken[spot, kind] += own[sequence] * counts[sequence]
                for instead, (_, entry) in open_ones:
                    gain = own[sequence] * (values[instead] - values[sequence])
                    self.gains[spot, kind, entry][:_SQUARES, band] += gain
                    self._moves[spot, kind, entry].append((seat, band, sequence, instead))

    def worth(self, change: tuple[Any, int, int], bands: slice) -> tuple[float, float]:
        shifts = [np.zeros_like(each) for each in self._chances]
        for seat, band, sequence, instead in self._moves[change]:
            if bands.start <= band < bands.stop:
                shifts[seat][sequence] -= self._chances[seat][sequence]
                shifts[seat][instead] += self._chances[seat][sequence]

        def gain(part: float) -> float:
            changed = [own + part * shift for own, shift in zip(self._chances, shifts, strict=True)]
            return round((self._before - self._game.exploitability(changed)) / _ROUNDING) * _ROUNDING

        return max((gain(part), part) for part in _PARTS)


class SampledChanges(Trainer):
    """Tries the decisions of one of the bot's seats. Half the deals choose a change, and half score it."""

    def __init__(self, trials: Trials, options: int, seats: int, is_grouped: bool) -> None:
        self._trials, self._seats, self._is_grouped = trials, seats, is_grouped
        self.arrays = {
            "gains": np.zeros((2 * _SPOTS, _KINDS, BANDS, options, 3)),
            "taken": np.zeros((2 * _SPOTS, _KINDS)),
            "hands": np.zeros(2),
        }

    def step(self, number: int, pool: Threads) -> int:
        trials, gains = self._trials, self.arrays["gains"]
        trials.sittings["subject"] = (trials.reply_seats + 1 + number % (self._seats - 1)) % self._seats
        hands = trials.play(number, pool)
        for place, decisions in enumerate(trials.decisions()):
            half, options = place // self._seats % 2, np.arange(gains.shape[3])
            spots = decisions["spot"] + _SPOTS * (decisions["strength"] == UNSEEN)
            cells = spots, _kind(decisions["answer"]) % _KINDS, band_of(decisions["strength"])
            own = decisions["gains"][:, options] * (decisions["open"][:, None] >> options & 1)
            np.add.at(gains[..., half], cells, own)
            np.add.at(gains[..., _SQUARES], cells, half * own**2)
            np.add.at(self.arrays["taken"], cells[:2], 1)
            self.arrays["hands"][half] += trials.sittings["hand"][place]
        return hands

    def measure(self, steps: int, work: int) -> float:
        return 0

    def changes(self) -> Changes:
        changes, (choosing, scoring) = Changes(), np.maximum(self.arrays["hands"], 1)
        means = self.arrays["gains"] / [choosing, scoring, scoring**2]
        # A reply folds to a bot that seldom bluffs, so any bluff would seem to win, until a new reply called.
        for entries in _RAISING_ENTRIES:
            means[:, np.arange(_KINDS) != RAISES, :FIRST_VALUE_BAND, entries] = 0
        if self._is_grouped:  # a reply drops to any raise that it hasn't met, so each would seem to win
            means[:, :, :, _RAISING_ENTRIES[0]] = 0
        # A blind seat that looks can still fold, for nothing.
        means[_SPOTS:, ~np.isin(np.arange(_KINDS), (CALLS, RAISES)), :, BettingView._MENU.index("fold")] = 0
        for spot, kind in np.argwhere(self.arrays["taken"]).tolist():
            changes.taken[spot, kind] = self.arrays["taken"][spot, kind]
            for entry in range(means.shape[3]):
                changes.gains[spot, kind, entry] = means[spot, kind, :, entry].T
        return changes


def is_clear(worth: float, variance: float) -> bool:
    return bool(worth > _CLEAR_ERRORS * variance**0.5)


def _kind(code: Any) -> Any:
    kind = code & KIND_MASK
    return kind - (kind == RAISES_TO) * (RAISES_TO - RAISES)


def band_of(strength: Any) -> Any:
    return np.clip(np.asarray(strength // _BAND_WIDTH, int), 0, BANDS - 1)


def weaknesses(changes: Iterable[Changes], view_type: Any, scale: float) -> list[Row]:
    """The largest, in order."""
    rows = [row for each in changes for row in _best_changes(each, view_type, scale)]
    rows.sort(key=lambda row: -row["worth"])
    return [row for row in rows[:_SHOWN] if row["worth"] >= _SMALLEST_SHARE * rows[0]["worth"]]


def _best_changes(changes: Changes, view_type: Any, scale: float) -> list[Row]:
    """One for each kind of action in each spot, where it clearly gains."""
    best: dict[tuple[Any, int], tuple[float, int, int, int]] = {}
    for (spot, kind, entry), gains in changes.gains.items():
        sums = np.concatenate([[0], gains[_CHOOSING].cumsum()]).round(12)
        gain, _, start, end = max(
            (sums[b] - sums[a], a - b, a, b) for a, b in combinations(range(len(sums)), 2)
        )
        if kind and gain > best.get((spot, kind), [0])[0]:
            best[spot, kind] = gain, entry, start, end
    rows, options = [], [*view_type._MENU, "raise two pots"]
    for (spot, kind), (_, entry, start, end) in best.items():
        worth, part = changes.worth((spot, kind, entry), slice(start, end))
        if worth > 0:
            times = sum(count for (each, _), count in changes.taken.items() if each == spot)
            rows.append(
                _in_words(view_type, spot, kind, options[entry], (start * _BAND_WIDTH, end * _BAND_WIDTH))
                | {
                    "share": 100 * changes.taken[spot, kind] / times,
                    "part": 100 * part,
                    "worth": scale * worth,
                }
            )
    return rows


def _in_words(view_type: Any, spot: Any, kind: int, instead: str, strengths: tuple[int, int]) -> Row:
    does = kind_in_words(kind)
    if isinstance(spot, str):
        return {
            "spot": spot.removesuffix("."),
            "does": f"chooses {does}",
            "instead": f"choose {instead}",
            "hands": "",
        }
    is_blind, spot = divmod(spot, _SPOTS)
    if spot % len(FACINGS) == 0:
        does, instead = (each.replace("call", "check").replace("raise", "bet") for each in (does, instead))
    if instead == does:
        instead += " the least"
    instead = instead.replace("all in", "go all in").replace("half pot", "half the pot")
    does = f"{does.removesuffix('ing')}s"
    if is_blind:
        does, instead = does.replace("calls", "stays blind"), instead.replace("call", "stay blind")
        instead = instead.replace("fold", "look and drop weak hands")  # which wins at least as much
    where = view_type._spot_in_words(spot)
    return {
        "spot": f"{where}, while blind" if is_blind else where,
        "does": does,
        "instead": instead.replace("bet pot", "bet the pot").replace("raise pot", "raise the pot"),
        "hands": "" if is_blind else f"{view_type._STRENGTH} {strengths[0]} to {strengths[1]}",
    }
