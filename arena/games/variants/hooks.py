"""Compiles a twist's hooks for one game's table, and says why one has failed."""

import copy
import ctypes
import inspect
import types
import warnings
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
from numba.extending import register_jitable

from arena.cards.card_type import card_array
from arena.compiling.cache import digest, source_digest
from arena.compiling.complaints import without_colours
from arena.compiling.dispatchers import WholeCompiler
from arena.compiling.kernel import Layout, Record, find_field
from arena.compiling.pointers import call_address, caster, copy_bytes, scratch_space
from arena.compiling.record_view_types import BOT_CODE, NO_WRAPPERS, define_type, record_view_type
from arena.compiling.record_views import Slot
from arena.compiling.stored_code import FOR_C, StoredCode, stored_c_function
from arena.errors import ArenaError
from arena.games.game import AnyGame
from arena.games.variants.hand import Hand
from arena.games.variants.hook_calls import (
    CARDS,
    HOOKS,
    ON_FAILURE,
    add_hooks,
    cards_at,
    hook_address,
    note_failure,
)
from arena.games.variants.twist import Twist, facts_of, has_hook
from arena.games.variants.twist_code import complaint, constants_of, helpers_of, members_of
from arena.progress import announce
from arena.tracebacks import own_traceback

_Callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)

# Each hook gets its own copy of the functions below, in which these are filled in: once to be compiled,
# and once for Python, which runs a hook that has failed again, for its traceback.
hook: Any = None
call_hook: Any = None
twist_at: Any = None
constants_at: Any = None
hand_at: Any = None
view_at: Any = None
room_for_table: Any = None
view_offset = saved_size = key = number = 0


def _on_hand(address: int) -> int:
    hand = hand_at(address)
    hook(twist_at(address), hand)
    hand._require_whole_hands()
    return 0


def _on_view(address: int) -> int:
    return int(min(hook(constants_at(address), view_at(address + view_offset)), 2**53))


def _on_cards(address: int) -> int:
    asked = cards_at(address)
    cards, board = card_array(asked.cards[: asked.card_count]), card_array(asked.board[: asked.board_count])
    strength = hook(constants_at(address), cards, board, asked.number)
    if not (strength >= 0 and strength == int(strength)):
        raise ValueError("`strength` must give a whole number of 0 or more")
    return int(strength)


def _on_board(address: int) -> int:
    asked = cards_at(address)
    board = card_array(asked.board[: asked.board_count])
    return 1 if hook(constants_at(address), board, card_array(asked.cards[:1])[0]) else 0


def _guarded(address: int, _: int) -> int:
    """A hook that fails changes nothing."""
    saved = room_for_table()
    copy_bytes(saved, address, saved_size)
    try:
        return call_hook(address)
    except Exception:
        copy_bytes(address, saved, saved_size)
    call_address(hook_address(key, ON_FAILURE), address, number)
    return 0


_CALLERS = dict(zip(HOOKS, (_on_hand, _on_hand, _on_hand, _on_view, _on_cards, _on_board), strict=True))


class Hooks:
    """One twist's, in this process."""

    def __init__(self, twist: Twist, twist_key: int, game: AnyGame) -> None:
        self._twist, self._key, self._game = twist, twist_key, game
        self._view_offset = find_field(game.table, "spot")[1]

    def load(self) -> None:
        _ = self._loaded

    @cached_property
    def _loaded(self) -> list[Any]:
        """The functions, which have to be kept alive."""
        made = [self._compile(name) if has_hook(self._twist, name) else None for name in HOOKS]
        on_failure = _Callback(self._on_failure)
        addresses = [each.address if each else 0 for each in made]
        add_hooks(self._key, [*addresses, ctypes.cast(on_failure, ctypes.c_void_p).value or 0])
        return [*made, on_failure]

    def _compile(self, name: str) -> Any:
        files = Path(__file__), Path(inspect.getfile(type(self._game)))
        version = digest(self._key, constants_of(self._twist), [source_digest(file) for file in files], name)
        folder = f"twist-{version}"
        options = BOT_CODE | NO_WRAPPERS
        names = self._compiled_names | {"hook": numba.njit(**options)(getattr(type(self._twist), name))}
        names |= {
            "call_hook": numba.njit(**options)(_filled(_CALLERS[name], names)),
            "saved_size": self._view_offset + self._game.history[0] if _CALLERS[name] is _on_hand else 0,
            "number": HOOKS.index(name),
        }
        function = _filled(_guarded, names)
        function.__qualname__ += f"_{version}"  # machine code is linked by name
        if StoredCode(folder, function, FOR_C).is_empty():
            announce(f"Compiling `{name}` of {self._twist.name} (once for each version)")
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", numba.NumbaWarning)
                signature = numba.int64(numba.int64, numba.int64)
                return stored_c_function(function, signature, folder, WholeCompiler)
        except Exception as error:  # numba raises many kinds for code that it can't handle
            raise ArenaError(
                complaint(self._twist, name, self._game.view_type, without_colours(error))
            ) from error

    @cached_property
    def _compiled_names(self) -> dict[str, Any]:
        table, size = self._game.table, self._game.table.itemsize
        for helper in helpers_of(type(self._twist)):
            _compile_when_called(helper)
        facts, offset = find_field(table, "facts")
        row = np.dtype((facts.base, facts.shape[1:]))
        slots = {
            name: Slot(offset + place * row.itemsize, row, None, self._game.offset_of("seats"), writable=True)
            for place, name in enumerate(facts_of(self._twist))
        }
        title, members = f"Twist_{self._key}", members_of(self._twist)
        hand = define_type(f"Hand_{self._key}", size, {"_table": Slot(0, table)}, members_of(Hand), BOT_CODE)
        return {
            "twist_at": caster(define_type(title, size, slots, members, BOT_CODE)),
            "constants_at": caster(define_type(f"{title}_without_facts", size, {}, members, BOT_CODE)),
            "hand_at": caster(hand),
            "view_at": caster(record_view_type(cast(Any, self._game.view_type))),
            "room_for_table": scratch_space(table),
            "view_offset": self._view_offset,
            "key": self._key,
        }

    def _on_failure(self, address: int, number: int) -> int:
        note_failure(lambda: self._explain(HOOKS[number], address))
        return 0

    def _explain(self, name: str, address: int) -> str:
        told = "It did so only when compiled, as where a number outgrows 64 bits."
        try:
            _filled(_CALLERS[name], self._plain_names(name, address))(address)
        except Exception as error:
            told = own_traceback(error)
        return f"In {self._twist.name}, `{name}` raised an exception.\n{told}"

    def _plain_names(self, name: str, address: int) -> dict[str, Any]:
        on_cards = _CALLERS[name] in (_on_cards, _on_board)
        record, twist = _copy_of(address, CARDS if on_cards else self._game.table), copy.copy(self._twist)
        for place, fact in enumerate(facts_of(twist) if _CALLERS[name] is _on_hand else ()):
            setattr(twist, fact, record.variant.facts[place, : record.spot.betting.seats])
        return {
            "hook": getattr(type(twist), name),
            "twist_at": lambda _: twist,
            "constants_at": lambda _: twist,
            "hand_at": lambda _: Hand(record),
            "view_at": lambda _: self._game.view_type._over(record.spot.tobytes()),
            "cards_at": lambda _: record,
        }


def _filled(template: Any, names: dict[str, Any]) -> Callable[..., int]:
    return types.FunctionType(template.__code__, template.__globals__ | names)


def _copy_of(address: int, record: Layout) -> Record:
    return np.frombuffer(bytearray(ctypes.string_at(address, record.itemsize)), record).view(np.recarray)[0]


@cache
def _compile_when_called(helper: Any) -> None:
    register_jitable(**BOT_CODE)(helper)
