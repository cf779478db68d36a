"""What a bot is shown in every game."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

import numpy as np

import arena.cards.card_type  # noqa: F401  (makes Card known to numba)
from arena.compiling.facade import Facade, stored
from arena.compiling.kernel import Array
from arena.errors import ArenaError
from arena.games.actions import KIND_MASK, Action
from arena.games.observation import as_numbers
from arena.games.table import PUBLIC_RECORD
from arena.games.wording import last_phrase, plain_words


class PublicRecord(Facade, layout=PUBLIC_RECORD):
    """What anyone at the table could have noted about a player."""

    __slots__ = ()
    hands: int = stored()
    winnings: int = stored()
    """In chips."""
    decisions: int = stored()
    entered: int = stored()
    """Hands in which it put in chips by choice."""
    raises: int = stored()
    """Bets and raises."""
    folds: int = stored()
    showdowns: int = stored()
    bluffs: int = stored()
    """Showdowns at which it showed a quality below 50 after betting or raising in the last round."""

    @property
    def raise_rate(self) -> float:
        """The share of its decisions, from 0 to 1."""
        return self.raises / max(self.decisions, 1)

    @property
    def fold_rate(self) -> float:
        """The share of its decisions, from 0 to 1."""
        return self.folds / max(self.decisions, 1)

    @property
    def bluff_rate(self) -> float:
        """The share of its showdowns, from 0 to 1."""
        return self.bluffs / max(self.showdowns, 1)


class Seated(Facade):
    """The base of a game's views, and all of what `begin` is given unless the game adds to it."""

    __slots__ = ()
    seat: int = stored()
    """One's own seat, from 0. It stays the same throughout a sitting."""
    seats: int = stored()
    hand: int = stored()
    """The number of the hand in this sitting, from 0."""
    hands: int = stored()
    """How many hands the sitting lasts."""
    records: Sequence[PublicRecord] = stored(item=PublicRecord, length="seats")
    """Each seat's public record."""


class Decision(Seated):
    """The base of what `act` is given. Its `str` describes the spot in words."""

    __slots__ = ()

    _MENU: ClassVar[tuple[str, ...]]
    """Every choice that the game can offer, in lower-case words. A learning agent picks one by its index."""
    _SYNONYMS: ClassVar[Mapping[str, str]] = {}

    def _choices(self) -> dict[str, Action]:
        """Those of the menu that the rules would accept now, unadjusted."""
        raise NotImplementedError

    def _read(self, words: str) -> Action | None:
        """A game extends this where an action takes an amount, or cards."""
        # A lone letter counts only by itself, since "that's" ends in a word "s".
        synonyms = [each for each in self._SYNONYMS if len(each) > 1 or each == words]
        phrase = last_phrase(words, [*self._MENU, *synonyms])
        return self._choices().get(self._SYNONYMS.get(phrase, phrase)) if phrase else None

    def action_from(self, text: str) -> Action:
        """The action that a text such as "raise to 40" names; the last one, if it names several."""
        action = self._read(plain_words(text))
        if action is None:
            raise ArenaError(
                f"{text[-60:]!r} names no action that is open here: {', '.join(self._choices())}."
            )
        return action

    def _words_for(self, action: Action) -> str:
        """Such as action_from reads back."""
        spelled = " ".join(re.split(r"[_()]", repr(action).lower())).strip()
        has_amount = action.code > KIND_MASK and self._read(plain_words(spelled)) == action
        return (
            spelled
            if has_amount
            else next((words for words, each in self._choices().items() if each == action), spelled)
        )

    def observation(self) -> dict[str, Array]:
        """As in the game's PettingZoo environment: numbers for the spot, and a mask of the open actions."""
        choices = self._choices()
        return {
            "observation": self._as_numbers(),
            "action_mask": np.array([words in choices for words in self._MENU], np.int8),
        }

    def _as_numbers(self) -> Array:
        return as_numbers(self)

    def action_at(self, index: int) -> Action:
        """The action with this number in the game's PettingZoo environment."""
        if not 0 <= index < len(self._MENU) or self._MENU[index] not in self._choices():
            raise ArenaError(f"Action {index} isn't open here. See the observation's action_mask.")
        return self._choices()[self._MENU[index]]


class Result(Seated):
    """The base of what `hand_over` is given."""

    __slots__ = ()
    winnings: Sequence[int] = stored("won", length="seats")
    """Each seat's gain in this hand, in chips; negative for a loss."""

    @property
    def won(self) -> int:
        """One's own gain in this hand."""
        return self.winnings[self.seat]

    def __str__(self) -> str:
        return f"Seat {self.seat} {'wins' if self.won >= 0 else 'loses'} {abs(self.won):,}."
