"""A hand's betting string in the ACPC protocol."""

from collections.abc import Iterator
from typing import Any

from arena.games.betting.actions import FOLD, RAISE
from arena.games.betting.views import Move
from arena.players.adapters.action_stream import catch_up, hand_at_start


class BettingString:
    """The protocol has no fold with nothing to call, which Arena allows.

    Such a player is told as checking until it meets a bet, and folding then. If the hand is over before that,
    no legal string ends it, so its last action goes untold.
    """

    def __init__(self, view: Any, sized: bool) -> None:
        self.text = ""
        self.street = 0
        self._so_far, self._sized, self._button = hand_at_start(view), sized, view.button
        self._folded_freely: set[int] = set()
        """Those that are out of the hand, but have yet to fold in the string."""
        self._to_act = self._players_after(view.button + (1 if view.seats == 2 else 2))

    def catch_up(self, view: Any, over: bool) -> Iterator[bool]:
        """Adds the new actions, pausing after each to say whether it is the hand's last."""
        for move, street in catch_up(self._so_far, view):
            letters = [self._letter(move), *self._pass_over_folded()]
            letters[-1] += "/" * (street - move.street)
            ends = over and len(self._so_far.moves) == len(view.actions)
            if ends and self._folded_freely:
                return
            if street > move.street:
                self._to_act = self._players_after(self._button)
                letters += self._pass_over_folded()
            for count, letter in enumerate(letters, 1):
                self.text += letter
                self.street += letter.count("/")
                yield ends and count == len(letters)

    def _letter(self, move: Move) -> str:
        if move.action == RAISE:
            self._to_act = [seat for seat in self._players_after(move.seat) if seat != move.seat]
            return f"r{self._so_far.paid[move.seat]}" if self._sized else "r"
        self._to_act = [seat for seat in self._to_act if seat != move.seat]
        if move.action != FOLD:
            return "c"
        self._folded_freely.add(move.seat)
        return self._check_or_fold(move.seat)

    def _pass_over_folded(self) -> Iterator[str]:
        while self._to_act and self._to_act[0] in self._folded_freely:
            yield self._check_or_fold(self._to_act.pop(0))

    def _check_or_fold(self, seat: int) -> str:
        if self._so_far.paid[seat] == max(self._so_far.paid):
            return "c"
        self._folded_freely.remove(seat)
        return "f"

    def _players_after(self, last: int) -> list[int]:
        """Those that can still act, as far as the string has told, in their order."""
        so_far, seats = self._so_far, len(self._so_far.stacks)
        return [
            seat
            for seat in ((last + 1 + place) % seats for place in range(seats))
            if seat in self._folded_freely or (so_far.stacks[seat] and not so_far.folded[seat])
        ]
