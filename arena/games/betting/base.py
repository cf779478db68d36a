"""The answers that hold'em, draw and brag all give the dealer."""

from collections.abc import Sequence
from typing import Any

from arena.compiling.kernel import Record
from arena.games.actions import Action
from arena.games.betting.history import Told, last_move_in_words
from arena.games.betting.raising import ADJUSTMENTS
from arena.games.betting.risk import poker_risk
from arena.games.betting.tracking import BettingTracker
from arena.games.game import Game, SettingsT


class BettingGame(Game[SettingsT]):
    """A game whose settings have the sections `betting` and `shuffling`."""

    public_endings = True
    tracker = BettingTracker
    adjustments = ADJUSTMENTS
    arrays_by_seat = ("records", "shown")

    def tell_action(self, table: Record, view: Any, action: Action, is_private: bool) -> str:
        return last_move_in_words(table)

    def told(self, table: Record, names: Sequence[str]) -> Told | None:
        """For `narrate_betting`, where a hand has more to it than its moves."""
        return None

    def check_seats(self, settings: Any, seats: int) -> None:
        settings.betting.check_seats(seats)

    def allows_duplicate(self, settings: Any) -> bool:
        return settings.shuffling.perfect

    def most_at_risk(self, settings: Any) -> int:
        return poker_risk(settings.betting)

    def measures_luck(self, settings: Any, duplicate: bool) -> bool:
        return settings.shuffling.perfect and not duplicate
