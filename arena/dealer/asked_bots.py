"""Lets kernels put any view to any bot: a compiled one by its address, a plain one through a callback."""

import copy
import ctypes
from collections import deque
from collections.abc import Sequence
from enum import Enum
from functools import partial
from typing import Any

import numpy as np

from arena.cards.streams import stream_at
from arena.compiling.kernel import Array, Record, inlined, kernel, layout
from arena.compiling.pointers import addresses_of, call_address, copy_bytes, record_caster
from arena.dealer.jobs import Job, Setup
from arena.dealer.layout import IN_PYTHON, UNDEFINED
from arena.dealer.player_states import PlayerStates
from arena.dealer.python_seats import PythonSeats
from arena.dealer.sharing_bots import SharedStateFound, SharingBots
from arena.games.actions import FAILED, SAFE
from arena.games.table import MAX_SEATS
from arena.games.turns import common_at
from arena.hosts.bot_state.own_code import OwnCode
from arena.players.methods import ACT, BEGIN, HAND_OVER, METHODS
from arena.players.spec import STATE_HEAD, BotSpec, Player

SEAT = layout(
    ("methods", "i8", len(METHODS)),
    ("state", "i8"),
    ("new_state", "i8"),
    ("state_size", "i8"),
    ("remembers", "i8"),  # whether an answer may depend on what it was asked before
    ("copies", "i8"),  # the address of two more states
    ("copy_attributes", "i8"),  # a callback that does the same for a bot's Python attributes, or UNDEFINED
)
BEFORE_THE_HAND, AFTER_THE_HAND = range(2)
"""The copies of a bot's memory."""

_Method = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
DRAWS_A_TURN = 1 << 16
_LARGEST_COPIED = 1000
"""A longer list, dictionary or array is taken for a fixed table, and shared."""
_MOST_OBJECTS = 100
_UNCHANGING = {bool, int, float, str, tuple, type(None)}
_state_at = record_caster(STATE_HEAD)


class AskedBots:
    """The bots of some sittings. `seats` has a row of SEAT records for each."""

    def __init__(self, setup: Setup, players: Sequence[Player], lineups: Array) -> None:
        game, specs = setup.ruleset.game, [setup.specs[player.spec] for player in players]
        self._players = PlayerStates(setup)
        self._players.enrol(players)
        self.needs_python, size = self._players.needs_python, self._players.state_size
        self._states, self._copies = (np.zeros((*lineups.shape, times * size), np.uint8) for times in (1, 2))
        job = Job("", 0, lineups, lineups[:, 0], 0, players)
        self._host = PythonSeats(setup, job, self._states, SharingBots(specs))
        self._callbacks = [_Method(partial(self._call, method)) for method in range(len(METHODS) + 1)]
        self._attributes: dict[tuple[int, int], dict[str, Any]] = {}
        self._own_code = {spec.bot: OwnCode(spec.bot) for spec in specs}
        self._fixed: set[tuple[type, str]] = set()
        self._history, self._interrupt = game.history, list[BaseException]()
        self._move_count_offset = game.offset_of("move_count") - setup.ruleset.view_offset
        by_player = np.zeros(len(players), SEAT)
        by_player["methods"] = self._players.records["methods"]
        by_player["new_state"], by_player["state_size"] = addresses_of(self._players.states[:, 0]), size
        for seat, spec in zip(by_player, specs, strict=True):
            self._add_callbacks(seat, spec)
        self.seats = by_player[lineups]
        self.seats["state"] = addresses_of(self._states[..., 0])
        self.seats["copies"] = addresses_of(self._copies[..., 0])
        self._seat_of = {
            int(address): place * MAX_SEATS + seat
            for (place, seat), address in np.ndenumerate(self.seats["state"])
        }

    def raise_interrupt(self) -> None:
        """Ctrl-C can't pass through a kernel, so it is kept until the kernel has returned."""
        if self._interrupt:
            raise self._interrupt.pop()

    def found_shared_state(self) -> bool:
        """If so, the sittings since the last call are void, and new bots will have their own copies of it."""
        try:
            self._host.sharing.check()
        except SharedStateFound as found:
            found.keep_apart()
            return True
        return False

    def stream_at(self, place: int, seat: int) -> int:
        return self._host.stream_at(place * MAX_SEATS + seat)

    def close(self) -> None:
        self._host.dismiss()

    def _add_callbacks(self, seat: Record, spec: BotSpec) -> None:
        *methods, copier = (ctypes.cast(each, ctypes.c_void_p).value or 0 for each in self._callbacks)
        seat["methods"] = np.where(seat["methods"] == IN_PYTHON, methods, seat["methods"])
        seat["remembers"] = bool(spec.memories or not spec.compiled_methods)
        if not spec.compiled_methods:
            seat["methods"][BEGIN] = methods[BEGIN]  # which makes the sitting's new instance
            # Another engine's bot keeps its memory out of our reach.
            seat["copy_attributes"] = UNDEFINED if spec.bot._one_sitting_at_a_time else copier

    def _copy_attributes(self, seat: int, copy_number: int, restoring: bool) -> int:
        bot, key = self._host.bots[seat], (seat, copy_number)
        own, twins = vars(bot), {id(bot): bot}
        kept = self._attributes[key] if restoring else own
        copied = {name: self._copy_of(type(bot), name, value, twins) for name, value in kept.items()}
        if restoring:
            own.clear()
            own.update(copied)
        else:
            self._attributes[key] = copied
        return 0

    def _copy_of(self, bot: type, name: str, value: Any, twins: dict[int, Any]) -> Any:
        """A large structure of objects, such as a decision tree, is taken for fixed from then on."""
        if type(value) in _UNCHANGING or (bot, name) in self._fixed:
            return value
        objects = list[object]()
        twin = _copied(value, self._own_code[bot], twins, objects)
        if len(objects) > _MOST_OBJECTS:
            self._fixed.add((bot, name))
            return value
        return twin

    def _call(self, method: int, state: int, view: int) -> int:
        try:
            if self._interrupt:
                return FAILED
            seat, (start, move_size) = self._seat_of[state], self._history
            if method == len(METHODS):
                return self._copy_attributes(seat, view // 2, bool(view % 2))
            moves = ctypes.c_int64.from_address(view + self._move_count_offset).value
            data = ctypes.string_at(view, start + moves * move_size)
            if method == BEGIN:
                self._host.replace_bot(seat)
            if method != ACT:
                return self._host.call_hook(method, seat, data)
            self._host.bots[seat]._draws = ctypes.c_int64.from_address(state + STATE_HEAD.itemsize // 2).value
            return self._host.ask(seat, data)
        except BaseException as error:
            self._interrupt.append(error)
            return FAILED


def _copied(value: Any, own_code: OwnCode, twins: dict[int, Any], objects: list[object]) -> Any:
    """Small containers and the author's own objects are copied all the way down. The rest is shared."""
    if type(value) in _UNCHANGING:
        return value
    if id(value) in twins:
        return twins[id(value)]
    if isinstance(value, np.ndarray):
        return twins.setdefault(id(value), value.copy() if value.size <= _LARGEST_COPIED else value)
    is_container = isinstance(value, list | dict | set | deque)
    if is_container and len(value) > _LARGEST_COPIED:
        return value
    if not is_container:
        if len(objects) > _MOST_OBJECTS or not _is_plain_object(value, own_code):
            return value
        objects.append(value)
    twin = twins[id(value)] = copy.copy(value)
    parts = twin if is_container else vars(twin)
    if isinstance(parts, list | dict):
        for key in range(len(parts)) if isinstance(parts, list) else parts:
            parts[key] = _copied(parts[key], own_code, twins, objects)
    return twin


def _is_plain_object(value: Any, own_code: OwnCode) -> bool:
    """A copy of a wrapper has nothing to wrap yet, and one with `__del__` would close what the two share."""
    kind = type(value)
    is_special = isinstance(value, type | Enum) or hasattr(kind, "__getattr__") or hasattr(kind, "__del__")
    return own_code.has_class(kind) and not is_special and hasattr(value, "__dict__")


@kernel
def copy_memories(game: Record, seats: Array, table: int, number: int, restoring: bool) -> None:
    """Into the copy of this number, or back from it."""
    for seat in seats[: common_at(table + game.common_offset).seats]:
        if seat.remembers:
            copy_memory(seat, number, restoring)


@inlined
def copy_memory(seat: Record, number: int, restoring: bool) -> None:
    kept = seat.copies + number * seat.state_size
    copy_bytes(seat.state if restoring else kept, kept if restoring else seat.state, seat.state_size)
    if seat.copy_attributes != UNDEFINED:
        call_address(seat.copy_attributes, seat.state, 2 * number + restoring)


@kernel
def begin_sitting(game: Record, seats: Array, table: int, key: Array, number: int) -> None:
    """Gives each seat a new bot, with a random stream of its own."""
    for place in range(common_at(table + game.common_offset).seats):
        seat = seats[place]
        copy_bytes(seat.state, seat.new_state, seat.state_size)
        _state_at(seat.state).stream = stream_at(key, number, place)
        _tell(game, seat, BEGIN, table, place)


@inlined
def tell_result(game: Record, seats: Array, table: int) -> None:
    common = common_at(table + game.common_offset)
    for place in range(common.seats):
        if common.dealt >> place & 1:
            _tell(game, seats[place], HAND_OVER, table, place)


@inlined
def _tell(game: Record, seat: Record, method: int, table: int, place: int) -> None:
    if seat.methods[method] != UNDEFINED:
        call_address(game.show, table, place)
        call_address(seat.methods[method], seat.state, table + game.view_offset)


@inlined
def ask(game: Record, seat: Record, table: int, turn: int) -> int:
    """The bot's random numbers go by `turn`, so that lines which are compared have the same luck."""
    _state_at(seat.state).draws = turn * DRAWS_A_TURN
    return max(call_address(seat.methods[ACT], seat.state, table + game.view_offset), SAFE)
