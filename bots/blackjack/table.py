import math

from arena import SIT_OUT, Action, BlackjackOpening, BlackjackView, Memory, Setting, bet

from . import _basic
from ._systems import (
    ANSWERS,
    DOUBLING,
    HARD,
    INSURING,
    PAIR,
    RAMP_STEPS,
    SITTING_OUT,
    SOFT,
    SPLITTING,
    STANDING,
    SURRENDERING,
    CardValues,
    Chart,
    Indices,
    Ramp,
    answers,
)
from .basic import Basic

COUNTS = ("true", "running", "ratio")
TRUE, RUNNING, RATIO = range(3)
ROUNDINGS = ("floor", "truncate", "nearest", "none")
FLOOR, TRUNCATE, NEAREST, EXACT = range(4)


class Table(Basic):
    """Plays a decision table and a counting system that are given as data, and otherwise basic strategy."""

    chart = Chart({})
    values = CardValues((1.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, -1.0, -1.0))
    start = Setting(0.0)
    start_per_deck = Setting(0.0)
    count = Setting("true", options=COUNTS)
    rounding = Setting("floor", options=ROUNDINGS)
    deck_step = Setting(0.0)
    ramp = Ramp({})
    indices = Indices(())

    # The same, as numbers. Every table and system then shares one piece of compiled code.
    _answers = Memory(float, size=ANSWERS)
    _values = Memory(float, size=10)
    _ramp = Memory(float, size=(RAMP_STEPS, 2))
    _steps = Memory(int)
    _count = Memory(int)
    _rounding = Memory(int)

    def begin(self, table: BlackjackOpening) -> None:
        sign = -1 if self.count == "ratio" else 1
        self._answers = answers(tuple(self.chart.items()), self.indices, table.double_after_split, sign)
        self._values, self._steps = self.values, len(self.ramp)
        self._count, self._rounding = COUNTS.index(self.count), ROUNDINGS.index(self.rounding)
        for step, at in enumerate(sorted(self.ramp, reverse=sign < 0)):
            self._ramp[step] = sign * at, self.ramp[at]

    def wager(self, view: BlackjackView) -> Action:
        if self.says(view, SITTING_OUT, HARD, 0, 0, False):
            return SIT_OUT
        units, count = 1.0, self.counted(view) if self._steps else 0.0
        for step in range(self._steps):
            if count >= self._ramp[step, 0]:
                units = self._ramp[step, 1]
        return bet(view.min_bet * units)

    def insures(self, view: BlackjackView) -> bool:
        return self.says(view, INSURING, HARD, 0, 0, False)

    def surrenders(self, view: BlackjackView) -> bool:
        return self.plays(view, SURRENDERING, _basic.surrenders(view))

    def splits(self, view: BlackjackView) -> bool:
        return self.plays(view, SPLITTING, _basic.splits(view))

    def doubles(self, view: BlackjackView) -> bool:
        return self.plays(view, DOUBLING, _basic.doubles(view))

    def stands(self, view: BlackjackView) -> bool:
        return self.plays(view, STANDING, _basic.stands(view))

    def plays(self, view: BlackjackView, question: int, basic: bool) -> bool:
        if view.can_split:
            return self.says(view, question, PAIR, view.pair, view.up, basic)
        return self.says(view, question, SOFT if view.soft else HARD, view.total, view.up, basic)

    def says(
        self, view: BlackjackView, question: int, kind: int, hand: int, up: int, otherwise: bool
    ) -> bool:
        low, high = self._answers[question, kind, hand, up, 0], self._answers[question, kind, hand, up, 1]
        if math.isnan(low):
            return otherwise
        return bool(low < high if math.isinf(low) and math.isinf(high) else low <= self.counted(view) < high)

    def counted(self, view: BlackjackView) -> float:
        """The higher, the better for the player: so the ratio of other cards to tens is negated."""
        if self._count == RATIO:
            tens = view.count_unseen(10)
            return -(view.cards_left - tens) / tens if tens else -1e9
        running = float(self.start + self.start_per_deck * view.decks) + view.running_count(self._values)
        if self._count == RUNNING:
            return running
        cards, step = float(max(view.cards_left, 1)), self.deck_step * 52
        if step > 0:
            cards = max(math.floor(cards / step + 0.5), 1) * step
        true_count = running * 52 / cards
        if self._rounding == EXACT:
            return true_count
        if self._rounding == TRUNCATE:
            return float(int(true_count))
        return float(math.floor(true_count + (0.5 if self._rounding == NEAREST else 0)))
