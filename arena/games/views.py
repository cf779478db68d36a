"""What a bot is shown in every game."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import arena.cards.card_type  # noqa: F401  (makes Card known to numba)
from arena.compiling.facade import Facade, stored
from arena.errors import ArenaError
from arena.games.actions import Action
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
        phrase = last_phrase(words, [*self._MENU, *self._SYNONYMS])
        return self._choices().get(self._SYNONYMS.get(phrase, phrase)) if phrase else None

    def action_from(self, text: str) -> Action:
        """The action that a text such as "raise to 40" names; the last one, if it names several."""
        action = self._read(plain_words(text))
        if action is None:
            raise ArenaError(
                f"{text[-60:]!r} names no action that is open here: {', '.join(self._choices())}."
            )
        return action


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
