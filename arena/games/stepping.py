"""A State with what Arena's own tools need of it: many hands, strict play, and the table's record."""

from collections.abc import Sequence

from arena.cards.streams import Seed
from arena.compiling.kernel import Record
from arena.games.actions import ACCEPTED, ILLEGAL, Action
from arena.games.game import AnyGame, Transcript
from arena.games.ruleset import Ruleset
from arena.games.state import IllegalAction, State
from arena.games.views import Seated


class AdjustedAction(IllegalAction):
    """An action that live play would adjust. `rule` is the game's format string for the reason."""

    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__(message)
        self.rule = rule


def after_answer(state: State, code: int) -> State:
    """A copy in which a bot has given this answer."""
    twin = state.copy()
    twin._ruleset.play_answer(twin._table, code)
    return twin


class SteppedTable(State):
    """A table, before its first hand. Nothing at it is hidden."""

    __slots__ = ()

    def __init__(self, ruleset: Ruleset, seed: Seed = 0) -> None:
        super().__init__(ruleset, ruleset.new_table(seed))

    @property
    def game(self) -> AnyGame:
        return self._ruleset.game

    @property
    def seats(self) -> int:
        return self._ruleset.seats

    @property
    def record(self) -> Record:
        return self._ruleset.record_of(self._table)

    @property
    def common(self) -> Record:
        return self.game.common(self.record)

    @property
    def won(self) -> list[int]:
        """In the table's own chips, which may be parts of the view's."""
        return list(self._ruleset.read_won(self._table))

    def start_hand(self, number: int) -> bool:
        """False if the sitting can't go on."""
        return bool(self._ruleset.begin_hand(self._table, number))

    def opening(self, seat: int) -> Seated:
        self._ruleset.show(self._table, seat)
        return self.game.opening_type._over(self._view_bytes())

    def act(self, code: int) -> int:
        """As in live play: a raise is clamped. Returns the rules' verdict."""
        return self._ruleset.take_turn(self._table, code)

    def view_after(self, code: int) -> bytes:
        """Two answers are the same if the rules make the same of them, as of two oversized raises."""
        return after_answer(self, code)._view_bytes()

    def act_strictly(self, seat: int, action: Action, names: Sequence[str]) -> None:
        """Refuses, and leaves the table as it was, where live play would adjust."""
        if self.seat != seat:
            raise IllegalAction(
                "the hand is over" if self.seat is None else f"it is {names[self.seat]}'s turn"
            )
        self.require_legal(action)
        self.act(action.code)

    def require_legal(self, action: Action) -> None:
        """For the seat to act. The table is left as it is."""
        verdict = self._ruleset.take_turn(self._ruleset.copy_table(self._table), action.code)
        if verdict == ILLEGAL:
            raise IllegalAction("that action isn't allowed here")
        if verdict != ACCEPTED:
            rule = self.game.adjustments[verdict]
            raise AdjustedAction(rule.format(view=self.view()), rule)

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
        if self.seat is not None:
            raise IllegalAction(f"the record ends with {names[self.seat]} still to act")
