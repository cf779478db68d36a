"""Steps through one hand of a run, and the hands before it in its sitting, by the actions that were noted."""

from collections.abc import Iterator
from itertools import chain, repeat
from textwrap import indent
from typing import Any

from arena.analysis.explaining import BotCall, explains_again, reasons_given
from arena.analysis.traced_job import TracedJob
from arena.dealer.stepped_sittings import noted_actions, opened_table, replay_hand, stream_of
from arena.errors import ArenaError, counted
from arena.games.actions import SAFE, Action
from arena.games.betting.views import BettingView
from arena.games.state import IllegalAction
from arena.games.stepping import SteppedTable
from arena.players.methods import ACT, BEGIN, HAND_OVER


class Playback:
    """One row of a noted job: a seat's hand. It keeps only its own sitting's notes."""

    def __init__(self, noted: TracedJob, row: int) -> None:
        ends, decisions = noted.hands.ends, noted.hands.decisions
        place, self.seat, self.hand = (int(ends[row][field]) for field in ("place", "seat", "hand"))
        self.setup, self.job = noted.setup, noted.job.part(place, place + 1)
        self.number, self.players = int(noted.numbers[row]), self.job.lineups[0].tolist()
        self.names = [self.job.names[player] for player in self.players]
        rows = slice(row - self.seat, row - self.seat + self.setup.seats)
        self._won, self._fault_counts = ends["code"][rows].tolist(), noted.hands.faults[rows].tolist()
        self._reasons = [
            noted.played.reasons.get((self.job.first_sitting, seat), []) for seat in range(self.setup.seats)
        ]
        self._faults = [fault for fault in noted.played.faults if fault.number == self.number]
        self._codes = noted_actions(decisions, place)

    def stream_of(self, seat: int) -> int:
        return stream_of(self.setup, self.job, 0, seat)

    def new_table(self) -> SteppedTable:
        return opened_table(self.setup, self.job, 0)

    def calls(self, table: SteppedTable) -> Iterator[BotCall]:
        """Plays a new table to the end of the hand."""
        codes = chain(self._codes, repeat(SAFE))  # too few would give another result, which is refused below
        for seat in range(table.seats):
            yield BotCall(BEGIN, seat, 0, table.opening(seat)._data)
        for hand in range(self.hand + 1):
            for seat, code in replay_hand(table, hand, codes):
                yield BotCall(ACT, seat, hand, table.view()._data, code)
            for seat in range(table.seats):
                if table.common["dealt"] >> seat & 1:
                    yield BotCall(HAND_OVER, seat, hand, table.result(seat)._data)
        if table.won != self._won:
            raise ArenaError(
                f"Hand {self.number} can't be shown: replayed, its cards and actions give another result."
            )

    def reasons(self, seat: int) -> list[str]:
        """What a seat's bot said of each of its decisions, from the start of the sitting."""
        if explains_again(self.setup.specs[self.job.players[self.players[seat]].spec]):
            return reasons_given(self.setup, self.job, seat, self.calls(self.new_table()))
        return self._reasons[seat]

    def finish(self) -> tuple[SteppedTable, list[str]]:
        """The table as the hand left it, and a remark on each reason, adjusted action and fault."""
        table, remarks = self.new_table(), []
        reasons = [iter(self.reasons(seat)) for seat in range(table.seats)]
        for call in self.calls(table):
            reason = next(reasons[call.seat], "") if call.method == ACT else ""
            if call.hand == self.hand and reason:
                remarks.append(self._explained(table.view(), call, reason))
            if call.hand == self.hand and call.code != SAFE:
                try:
                    table.require_legal(Action(call.code))
                except IllegalAction as rule:
                    remarks.append(f"{self.names[call.seat]}'s {Action(call.code)} was adjusted: {rule}.")
        return table, [*remarks, *self._on_faults()]

    def _explained(self, view: Any, call: BotCall, reason: str) -> str:
        where = f" {view._round_name(view.street)}" if isinstance(view, BettingView) else ""
        did = "made a fault" if call.code == SAFE else f"chose {view._words_for(Action(call.code))}"
        return f"{self.names[call.seat]} {did}{where}:\n{indent(reason.strip(), '  | ', lambda line: True)}"

    def _on_faults(self) -> Iterator[str]:
        for seat, (name, count) in enumerate(zip(self.names, self._fault_counts, strict=True)):
            kept = [fault for fault in self._faults if fault.seat == seat]
            yield from (f"Fault: {name}, in {fault.method}(), {fault.problem}" for fault in kept)
            if count > len(kept):
                yield f"{name} made {counted(count, 'fault')} in this hand. --debug shows them."
