"""A game's compiled rules, as Python calls them on the bytes of one table."""

import ctypes
import struct
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import Any

import numba
import numpy as np

from arena.cards.streams import Seed, derive
from arena.compiling.kernel import Layout, Record, c_function, find_field, layout
from arena.compiling.pointers import address_of
from arena.config.section import Section
from arena.errors import ArenaError
from arena.games.game import AnyGame
from arena.games.menus import Menu, compiled_menu
from arena.games.turns import ADDRESSES, begin_hand, play_answer, take_turn
from arena.games.views import Decision

# These keep the interpreter's lock, which would take longer to release than they take to run.
_Rule = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64)
_Turn = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int64)


class Engine(ABC):
    """All that a State needs of its ruleset."""

    def __init__(self, game: AnyGame, settings: Section, seats: int) -> None:
        game = game.for_settings(settings)
        self.game, self.settings, self.seats = game, settings, seats
        self.parts_of_a_chip = game.parts_of_a_chip
        self.view_offset = find_field(game.table, "spot")[1]
        self.moves_start, self.move_size = self.view_offset + game.history[0], game.history[1]
        self.read_seat, self.read_move_count = self._reader("to_act"), self._reader("move_count")
        self.read_won = self._reader("won", seats)
        self._layout = _with_moves(game.table, game.most_moves) if game.most_moves else game.table
        self.copy_table: Callable[[Any], Any] = (ctypes.c_char * self._layout.itemsize).from_buffer_copy
        self._key_offset = find_field(game.table["deck"], "key")[1]

    @cached_property
    def blank(self) -> bytes:
        table = self.game.new_table(self.settings, self.seats)
        self.game.common(table[0])["hands"] = 1
        return table.tobytes()

    @cached_property
    def pack(self) -> list[int]:
        """The cards of the deck, before any shuffle."""
        deck = self.record_of(self.blank)["deck"]
        return deck["pack"][: deck["size"]].tolist()

    @cached_property
    def begin_hand(self) -> Callable[[Any, int], int]:
        return self._step(begin_hand)

    @cached_property
    def take_turn(self) -> Callable[[Any, int], int]:
        return self._step(take_turn)

    @cached_property
    def play_answer(self) -> Callable[[Any, int], int]:
        return self._step(play_answer)

    def _step(self, step: Any) -> Callable[[Any, int], int]:
        call = partial(_Turn(_compiled(step).address), address_of(self.game.addresses))

        def call_and_check(table: Any, number: int) -> int:
            verdict = call(table, number)
            self.game.raise_any_failure()
            return verdict

        return call_and_check if self.game.extends else call

    @cached_property
    def show(self) -> Callable[[Any, int], int]:
        return _Rule(int(self.game.addresses["show"][0]))

    @cached_property
    def redeal(self) -> Callable[[Any, int], int]:
        if self.game.compiled_redeal is None:
            lack = "is a twist" if self.game.extends else "has no `redeal` rule"
            raise ArenaError(f"{self.game.name} {lack}, so its views can't be imagined.")
        return _Rule(self.game.compiled_redeal.address)

    @cached_property
    def menu(self) -> Menu | None:
        return compiled_menu(self.game)

    def new_table(self, seed: Seed, purpose: str = "deals") -> Any:
        table = self.copy_table(self.blank)
        table[self._key_offset : self._key_offset + 16] = derive(seed, purpose).to_bytes(16, "little")
        return table

    def restore_table(self, content: bytes) -> Any:
        """From the bytes of a table in another process, whose pointers mean nothing here."""
        table = self.copy_table(self.blank)
        table[: len(content)] = content
        for name in self.game.pointers:
            self.record_of(table)[name] = self.record_of(self.blank)[name]
        return table

    def record_of(self, table: Any) -> Record:
        return np.frombuffer(table, self._layout, 1)[0]

    @abstractmethod
    def view_over(self, data: bytes) -> Decision:
        """The view that these bytes hold."""

    def _reader(self, name: str, count: int = 1) -> Callable[[Any], tuple[int, ...]]:
        return struct.Struct(f"{self.game.offset_of(name)}x{count}q").unpack_from


def _with_moves(record: Layout, count: int) -> Layout:
    """The same record, with room for only so many moves. They lie at its very end."""
    *fields, (name, last) = ((name, record[name]) for name in record.names or ())
    return layout(*fields, (name, last.base, count) if name == "moves" else (name, _with_moves(last, count)))


@cache
def _compiled(step: Any) -> Any:
    return c_function(step, numba.int64(numba.from_dtype(ADDRESSES), numba.int64, numba.int64))
