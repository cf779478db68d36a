"""What a bot is shown in every game."""

from collections.abc import Sequence

import arena.cards.card_type  # noqa: F401  (makes Card known to numba)
from arena.compiling.facade import Facade, stored
from arena.games.table import PUBLIC_RECORD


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


class Result(Seated):
    """The base of what `hand_over` is given."""

    __slots__ = ()
    winnings: Sequence[int] = stored("won", length="seats")
    """Each seat's gain in this hand, in chips; negative for a loss."""

    @property
    def won(self) -> int:
        """One's own gain in this hand."""
        return self.winnings[self.seat]
