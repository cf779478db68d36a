"""A hand in play, which can be copied and played on."""

from numbers import Integral
from typing import Any, Self

from arena.errors import ArenaError
from arena.games.actions import ILLEGAL, SAFE, Action
from arena.games.engine import Engine
from arena.games.table import NOBODY
from arena.games.views import Decision, Result


class IllegalAction(ArenaError):
    """Its message is the rule that was broken."""


class State:
    """One hand of any game, under the same compiled rules as a tournament's. `arena.deal` makes one."""

    __slots__ = ("_ruleset", "_table")

    def __init__(self, ruleset: Engine, table: Any) -> None:
        """`table` is a ctypes array of the table's bytes, which is quicker to copy and pass than NumPy's."""
        self._ruleset, self._table = ruleset, table

    @property
    def seat(self) -> int | None:
        """The seat to act; None once the hand is over."""
        (seat,) = self._ruleset.read_seat(self._table)
        return None if seat == NOBODY else seat

    @property
    def over(self) -> bool:
        """Whether the hand has ended."""
        return self._ruleset.read_seat(self._table)[0] == NOBODY

    @property
    def winnings(self) -> tuple[float, ...]:
        """Each seat's gain in chips, which is 0 until the hand is over."""
        ruleset = self._ruleset
        won = ruleset.read_won(self._table)
        return won if ruleset.parts_of_a_chip == 1 else tuple(each / ruleset.parts_of_a_chip for each in won)

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """The open ones among the view's numbered actions. In no-limit they are a menu of sizes, and any
        `raise_to(n)` can be played too. Folding with nothing to call is among them, except in Leduc."""
        if self.over:
            return ()
        if (menu := self._ruleset.menu) is None:
            return tuple(dict.fromkeys(self.view()._choices().values()))
        return menu(self._table)

    def view(self) -> Decision:
        """What the seat to act is shown."""
        if self.over:
            raise ArenaError("The hand is over, so nobody is to act. See winnings, or result(seat).")
        return self._ruleset.view_over(self._view_bytes())

    def result(self, seat: int) -> Result:
        """What a seat is shown once the hand is over."""
        ruleset = self._ruleset
        if not self.over:
            raise ArenaError(f"The hand has no result yet: seat {self.seat} is to act.")
        if not isinstance(seat, Integral) or seat not in range(ruleset.seats):
            raise ArenaError(f"The seats are 0 to {ruleset.seats - 1}, not {seat!r}.")
        ruleset.show(self._table, seat)
        return ruleset.game.result_type._over(self._view_bytes())

    def play(self, action: Action) -> None:
        """Plays for the seat to act. A bet is fitted to the rules, as in a tournament. An action that
        would be a fault raises `ArenaError`, and changes nothing."""
        if type(action) is not Action:
            raise ArenaError(f"{action!r:.60} is not an action. Take one from legal_actions.")
        code = action.code
        if not SAFE < code < 2**63 or self._ruleset.take_turn(self._table, code) == ILLEGAL:
            raise IllegalAction(
                "The hand is over."
                if self.over
                else f"{action} isn't allowed here. The legal actions are {self.legal_actions}."
            )

    def copy(self) -> Self:
        """An independent hand, in which the same cards are to come."""
        twin = object.__new__(type(self))
        twin._ruleset = ruleset = self._ruleset
        twin._table = ruleset.copy_table(self._table)
        return twin

    __copy__ = copy

    def __getstate__(self) -> Any:
        used = self._ruleset.view_offset + len(self._view_bytes())
        return self._ruleset, bytes(self._table)[:used], getattr(self, "__dict__", None)

    def __setstate__(self, saved: Any) -> None:
        self._ruleset, content, attributes = saved
        self._table = self._ruleset.restore_table(content)
        if attributes:
            vars(self).update(attributes)

    def __repr__(self) -> str:
        stage = f"over, with winnings {self.winnings}" if self.over else f"seat {self.seat} to act"
        return f"<State of {self._ruleset.game.name}: {stage}>"

    def _view_bytes(self) -> bytes:
        ruleset = self._ruleset
        (moves,) = ruleset.read_move_count(self._table)
        return self._table[ruleset.view_offset : ruleset.moves_start + ruleset.move_size * moves]
