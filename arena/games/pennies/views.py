"""What a pennies bot is shown."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from arena.compiling.kernel import Array
from arena.compiling.record_views import stored
from arena.games.actions import Action
from arena.games.features import put
from arena.games.pennies.actions import HEADS, TAILS
from arena.games.pennies.layout import MATCHER, REMEMBERED, VIEW
from arena.games.views import Decision, Result, Seated


def side(pick: Action) -> str:
    return repr(pick).lower()


def letters(picks: Sequence[Action]) -> str:
    return "".join(repr(pick)[0] for pick in picks)


class PenniesOpening(Seated, layout=VIEW):
    """What `begin` is given."""

    __slots__ = ()

    @property
    def matching(self) -> bool:
        """Whether one wins when the coins are alike. It stays the same throughout a sitting."""
        return self.seat == MATCHER


class PenniesView(PenniesOpening, Decision, layout=VIEW):
    """A pick of heads or tails."""

    __slots__ = ()
    _OF_THE_SITTING = (*Seated._OF_THE_SITTING, "picks", "opponent_picks")
    _matcher_picks: Sequence[Action] = stored("matcher_picks", item=Action, length="remembered")
    _other_picks: Sequence[Action] = stored("other_picks", item=Action, length="remembered")

    @property
    def picks(self) -> Sequence[Action]:
        """One's own last 16 picks, the latest last."""
        return self._matcher_picks if self.matching else self._other_picks

    @property
    def opponent_picks(self) -> Sequence[Action]:
        """The opponent's last 16 picks, the latest last."""
        return self._other_picks if self.matching else self._matcher_picks

    def beats(self, opponent_pick: Action) -> Action:
        """The pick that wins if the opponent picks this."""
        return HEADS if (opponent_pick == HEADS) == self.matching else TAILS

    _MENU = ("heads", "tails")
    _SYNONYMS: ClassVar[Mapping[str, str]] = {"head": "heads", "tail": "tails", "h": "heads", "t": "tails"}

    def _menu_action(self, index: int) -> Action:
        return (HEADS, TAILS)[index]

    def _put_features(self, features: Any) -> None:
        put(features, "matching", self.matching)
        own, other = self.picks, self.opponent_picks
        for back in range(1, REMEMBERED + 1):
            is_known = back <= len(own)
            put(features, "own heads {} back", 1.0 * (own[-back] == HEADS) if is_known else 0.5, back)
            put(
                features, "opponent's heads {} back", 1.0 * (other[-back] == HEADS) if is_known else 0.5, back
            )

    def _key(self) -> Hashable:
        return self.seat

    def _bucket(self, steps: int, detail: int) -> int:
        """There are no cards, so a reply goes by the last plays: more of them as the detail rises."""
        own, other, bucket = self.picks, self.opponent_picks, self.seat
        for back in range(1, min(2 * detail, len(own)) + 1):
            bucket = 5 * bucket + 1 + 2 * (own[-back] == HEADS) + (other[-back] == HEADS)
        return bucket

    def _history(self) -> int:
        return self.seat

    def _as_numbers(self) -> Array:
        """Ends with one's own picks and the opponent's, the latest first: 1 for heads, -1 for tails."""
        past = np.zeros((2, REMEMBERED), np.float32)
        for row, picks in zip(past, (self.picks, self.opponent_picks), strict=True):
            row[: len(picks)] = [1 if pick == HEADS else -1 for pick in reversed(picks)]
        return np.concatenate([super()._as_numbers(), past.ravel()])

    def __str__(self) -> str:
        aim = "are alike" if self.matching else "differ"
        past = f" Its last picks: {letters(self.picks)}. The opponent's: {letters(self.opponent_picks)}."
        return f"Play {self.hand + 1}. Seat {self.seat} wins if the coins {aim}.{past if self.picks else ''}"


class PenniesResult(PenniesOpening, Result, layout=VIEW):
    """A play, with both coins shown."""

    __slots__ = ()
    _shown: Sequence[Action] = stored("shown", item=Action)

    @property
    def pick(self) -> Action:
        """One's own pick."""
        return self._shown[self.seat]

    @property
    def opponent_pick(self) -> Action:
        """The opponent's pick."""
        return self._shown[1 - self.seat]

    def __str__(self) -> str:
        return f"{side(self.pick).capitalize()} against {side(self.opponent_pick)}. {super().__str__()}"
