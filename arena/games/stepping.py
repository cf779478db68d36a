"""One table, played an action at a time from Python, under the same compiled rules as any other."""

import ctypes
from collections.abc import Sequence

from arena.cards.streams import Seed, derive_key
from arena.compiling.pointers import address_of
from arena.config.section import Section
from arena.errors import ArenaError
from arena.games.actions import ACCEPTED, ILLEGAL, Action
from arena.games.game import AnyGame, Transcript
from arena.games.table import NOBODY
from arena.games.views import Decision, Result, Seated

_Rule = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64)


class IllegalAction(ArenaError):
    """Its message is the rule that was broken."""


class SteppedTable:
    def __init__(self, game: AnyGame, settings: Section, seats: int, seed: Seed = 0) -> None:
        self.game, self.seats = game, seats
        self.array = game.new_table(settings, seats)
        self.record = self.array[0]
        self.record["deck"]["key"] = derive_key(seed, "deals")
        self.common = game.common(self.record)
        self._address = address_of(self.array)
        self._start_hand, self._act, self._show = (_Rule(rule.address) for rule in game.compiled_rules)

    def start_hand(self, number: int) -> bool:
        """False if the sitting can't go on."""
        return bool(self._start_hand(self._address, number))

    @property
    def to_act(self) -> int | None:
        """None once the hand is over."""
        seat = int(self.common["to_act"])
        return None if seat == NOBODY else seat

    @property
    def won(self) -> list[int]:
        return self.common["won"][: self.seats].tolist()

    def view(self) -> Decision:
        """For the seat to act."""
        return self.game.view_type._over(self._view_bytes())

    def opening(self, seat: int) -> Seated:
        self._show(self._address, seat)
        return self.game.opening_type._over(self._view_bytes())

    def result(self, seat: int) -> Result:
        self._show(self._address, seat)
        return self.game.result_type._over(self._view_bytes())

    def act(self, code: int) -> int:
        """As in live play: a raise is clamped. Returns the rules' verdict."""
        return int(self._act(self._address, code))

    def act_strictly(self, seat: int, action: Action, names: Sequence[str]) -> None:
        """Refuses, and leaves the table as it was, where live play would adjust."""
        if self.to_act != seat:
            raise IllegalAction(
                "the hand is over" if self.to_act is None else f"it is {names[self.to_act]}'s turn"
            )
        view = self.view()
        before = ctypes.string_at(self._address, self.game.table.itemsize)
        verdict = self.act(action.code)
        if verdict != ACCEPTED:
            ctypes.memmove(self._address, before, len(before))
            if verdict == ILLEGAL:
                raise IllegalAction("that action isn't allowed here")
            raise IllegalAction(self.game.adjustments[verdict].format(view=view))

    def require_legal(self, action: Action) -> None:
        """For the seat to act. The table is left as it is."""
        before = ctypes.string_at(self._address, self.game.table.itemsize)
        self.act_strictly(int(self.common["to_act"]), action, [])
        ctypes.memmove(self._address, before, len(before))

    def replay(self, transcript: Transcript, names: Sequence[str]) -> None:
        """Plays a recorded hand on a new table."""
        self.game.restore(self.record, transcript.deal)
        self.start_hand(transcript.hand)
        for number, (seat, action) in enumerate(transcript.actions, 1):
            try:
                self.act_strictly(seat, action, names)
            except IllegalAction as rule:
                raise IllegalAction(
                    f"action {number}, {action} by {names[seat]}, is illegal: {rule}"
                ) from None
        if self.to_act is not None:
            raise IllegalAction(f"the record ends with {names[self.to_act]} still to act")

    def _view_bytes(self) -> bytes:
        start, move_size = self.game.history
        offset = self.game.table.fields["spot"][1]  # type: ignore[index]
        return ctypes.string_at(self._address + offset, start + move_size * int(self.common["move_count"]))
