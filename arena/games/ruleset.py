"""A game at one table's settings, from which hands are dealt or imagined."""

import ctypes
import json
import struct
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

import numba
import numpy as np

from arena.cards.notation import spell
from arena.cards.streams import Seed, derive, fresh_seed
from arena.compiling.cache import compile_lock
from arena.compiling.kernel import Layout, Record, c_function, find_field, layout
from arena.compiling.pointers import address_of
from arena.config.section import Section
from arena.errors import ArenaError
from arena.games.conditions import Conditions
from arena.games.game import AnyGame
from arena.games.menus import Menu, compiled_menu
from arena.games.registry import find_game, reference_of
from arena.games.state import State
from arena.games.turns import ADDRESSES, begin_hand, take_turn
from arena.games.views import Decision
from arena.user_files import loaded_digest

# These keep the interpreter's lock, which would take longer to release than they take to run.
_Rule = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_int64)
_Turn = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int64)
_KEPT_RULESETS = 64


def deal(game: str, seed: Seed | None = None, *, seats: int | None = None, **sections: Any) -> State:
    """Deals one hand. Other keywords are the config's sections, such as `betting`."""
    if seats is not None and "tables" in sections:
        raise ArenaError("Give the size of the table once: as `seats` or in `tables`.")
    ruleset = find_ruleset(find_game(game), seats, sections)
    table = ruleset.new_table(fresh_seed() if seed is None else seed)
    if not ruleset.begin_hand(table, 0):
        raise ArenaError(f"No hand of {ruleset.game.name} can be dealt with these settings.")
    return State(ruleset, table)


class Ruleset:
    """A game, its settings and a number of seats: all that is fixed before a card is dealt."""

    def __init__(self, game: AnyGame, settings: Section, seats: int) -> None:
        self.game, self.settings, self.seats = game, settings, seats
        self._version = _version_of(game)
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
    def begin_hand(self) -> Callable[[Any, int], int]:
        return partial(_Turn(_compiled(begin_hand).address), address_of(self.game.addresses))

    @cached_property
    def take_turn(self) -> Callable[[Any, int], int]:
        return partial(_Turn(_compiled(take_turn).address), address_of(self.game.addresses))

    @cached_property
    def show(self) -> Callable[[Any, int], int]:
        return _Rule(int(self.game.addresses["show"][0]))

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

    def view_over(self, data: bytes) -> Decision:
        view = self.game.view_type._over(data)
        view._ruleset = self
        return view

    def imagine(self, view: Decision, seed: Seed | None, cards: Sequence[int] | None = None) -> State:
        """With `cards`, the seat holds those in place of its own."""
        # Under a key of its own, or the real hand's seed would give the real shuffles that are to come.
        table = self.new_table(fresh_seed() if seed is None else seed, "imagined deals")
        table[self.view_offset : self.view_offset + len(view._data)] = view._data
        if cards is not None:
            self._put_cards(table, view, cards)
        if not self._redeal(table, self.game.compiled_rules[1].address):
            raise ArenaError(f"No deal fits this view{f' with {spell(cards)}' if cards else ''}.")
        return State(self, table)

    def _put_cards(self, table: Any, view: Any, cards: Sequence[int]) -> None:
        if not self.game.deals_in_private:
            raise ArenaError(f"In {self.game.name} the play so far depends on a seat's cards.")
        if len(cards) != len(view.cards):
            raise ArenaError(f"The seat holds {len(view.cards)} cards, not {len(cards)}.")
        struct.pack_into(f"{len(cards)}q", table, self.view_offset + view._slots["cards"].offset, *cards)

    @cached_property
    def _redeal(self) -> Callable[[Any, int], int]:
        if self.game.compiled_redeal is None:
            raise ArenaError(f"{self.game.name} has no `redeal` rule, so its views can't be imagined.")
        return _Rule(self.game.compiled_redeal.address)

    def _reader(self, name: str, count: int = 1) -> Callable[[Any], tuple[int, ...]]:
        return struct.Struct(f"{self.game.offset_of(name)}x{count}q").unpack_from

    @cached_property
    def in_words(self) -> str:
        """The game, its seats, its structure and its stakes."""
        return f"{self.game.summary} This table plays {Conditions(self.game, self.settings, self.seats)}."

    @cached_property
    def as_json(self) -> str:
        """The config's sections, from which `find_ruleset` makes the same one in another process."""
        sections = self.settings.model_dump(mode="json", by_alias=True, round_trip=True)
        return json.dumps(sections | {"tables": {"seats": self.seats}})

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (reference_of(self.game), self.as_json, self._version)

    def __deepcopy__(self, memo: Any) -> "Ruleset":
        return self


def _with_moves(record: Layout, count: int) -> Layout:
    """The same record, with room for only so many moves. They lie at its very end."""
    *fields, (name, last) = ((name, record[name]) for name in record.names or ())
    return layout(*fields, (name, last.base, count) if name == "moves" else (name, _with_moves(last, count)))


def find_ruleset(game: AnyGame, seats: Any, sections: dict[str, Any]) -> Ruleset:
    """Checks a user's settings. The latest few are kept, since a search deals many hands under each."""
    return _checked(game, _Sections(sections if seats is None else sections | {"tables": {"seats": seats}}))


class _Sections(dict[str, Any]):
    """Settings that can be a cache's key."""

    def __init__(self, sections: dict[str, Any]) -> None:
        super().__init__(sections)
        self._text = repr(sections)

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self._text)

    def __eq__(self, other: Any) -> bool:
        return self._text == other._text


@lru_cache(_KEPT_RULESETS)
def _checked(game: AnyGame, sections: _Sections) -> Ruleset:
    conditions = Conditions.read(game, sections)
    return Ruleset(game, conditions.settings, conditions.seats)


@cache
def _version_of(game: AnyGame) -> str:
    """Empty for a built-in game. It is kept, since a user's file may be edited and loaded again."""
    reference = reference_of(game)
    return loaded_digest(Path(reference)) if reference.endswith(".py") else ""


def _restored(reference: str, sections: str, version: str = "") -> Ruleset:
    game = find_game(reference)
    if version and version != _version_of(game):
        raise ArenaError(
            f"{reference}, or a module that it imports, has been edited since this was pickled, so the old "
            "rules and the new would be mixed. Put the file back as it was, or deal afresh."
        )
    return find_ruleset(game, None, json.loads(sections))


@cache
def _compiled(step: Any) -> Any:
    with compile_lock():
        return c_function(step, numba.int64(numba.from_dtype(ADDRESSES), numba.int64, numba.int64))
