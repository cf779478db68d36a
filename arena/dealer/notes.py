"""Notes each decision and each hand's end, without stopping a sitting.

A stop would change the order in which Python bots are asked, and so what they draw from a global generator.
"""

from functools import cache
from typing import Any

import numpy as np

from arena.compiling.kernel import Array, Record, inlined, kernel
from arena.compiling.pointers import address_of, call_address, record_caster
from arena.errors import ArenaError
from arena.games.actions import ILLEGAL
from arena.games.game import AnyGame
from arena.games.tracking import DECISION, HAND_END, HOOK_FAULT, NOTE
from arena.games.turns import common_at, take_turn
from arena.games.view_functions import compile_for

FULL = 2**16
"""Beyond so many notes, the driver lets Python take them before it starts another hand."""
_ROOM = FULL + 2**14
_NOTE_SIZE = NOTE.itemsize
_note_at = record_caster(NOTE)

view_at: Any = None
"""Filled in for each game, as are the next three."""
view_offset = 0
table_at: Any = None
describe: Any = None


class NoteBuffer:
    """Where the driver writes, for as long as this is open."""

    def __init__(self, driver: Record, describer: int = 0) -> None:
        self._driver, self._notes = driver, np.zeros(_ROOM + 1, NOTE)
        driver["notes"], driver["note_count"], driver["describer"] = address_of(self._notes), 0, describer

    def take(self) -> Array:
        """Those written since the last time."""
        count, self._driver["note_count"] = int(self._driver["note_count"]), 0
        if count > _ROOM:
            raise ArenaError(f"A hand of more than {_ROOM - FULL:,} decisions is too long to analyse.")
        written = self._notes[:count].view(np.uint8)  # a copy field by field would take ten times as long
        taken, written[:] = written.copy().view(NOTE), 0
        return taken

    def close(self) -> None:
        self._driver["notes"] = self._driver["note_count"] = 0


@cache
def compiled_describer(game: AnyGame) -> Any:
    """None for a game whose tracker notes nothing of its own."""
    own = game.tracker.describe
    return own and compile_for(game, describe_seat, describe=own, table_at=record_caster(game.table))


def describe_seat(table: int, note: int) -> int:
    describe(table_at(table), view_at(table + view_offset), _note_at(note))
    return 0


@kernel
def take_noted_turn(driver: Record, sitting: Record, code: int) -> int:
    note = _next_note(driver, DECISION, sitting.hands_played, sitting.seat)
    if driver.describer:
        call_address(driver.describer, sitting.table, _next_address(driver))
    record = common_at(sitting.table + driver.game.common_offset).records[sitting.seat]
    entered, raises, folds = record.entered, record.raises, record.folds
    verdict = take_turn(driver.game, sitting.table, code)
    note.code, note.adjusted = code, verdict > 0
    note.entered = record.entered > entered
    note.raised = record.raises > raises
    note.folded = record.folds > folds
    driver.note_count += verdict != ILLEGAL
    return verdict


@kernel
def note_hand_end(driver: Record, sitting: Record) -> None:
    common = common_at(sitting.table + driver.game.common_offset)
    for seat in range(common.seats):
        note = _next_note(driver, HAND_END, sitting.hands_played, seat)
        note.code, note.dealt = common.won[seat], common.dealt >> seat & 1
        if driver.describer and note.dealt:
            call_address(driver.game.show, sitting.table, seat)
            call_address(driver.describer, sitting.table, _next_address(driver))
        driver.note_count += 1


@kernel
def note_hook_fault(driver: Record, sitting: Record) -> None:
    _next_note(driver, HOOK_FAULT, max(sitting.hands_played - 1, 0), sitting.seat)
    driver.note_count += 1


@inlined
def _next_address(driver: Record) -> int:
    return driver.notes + min(driver.note_count, _ROOM) * _NOTE_SIZE


@inlined
def _next_note(driver: Record, kind: int, hand: int, seat: int) -> Record:
    note = _note_at(_next_address(driver))
    note.kind, note.place, note.hand, note.seat = kind, driver.next_sitting, hand, seat
    return note
