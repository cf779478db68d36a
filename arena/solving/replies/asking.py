"""Lets kernels put any view to any bot: a compiled one by its address, a plain one through a callback."""

import ctypes
from collections.abc import Sequence
from functools import partial

import numpy as np

from arena.cards.streams import stream_at
from arena.compiling.kernel import Array, Record, inlined, kernel, layout
from arena.compiling.pointers import address_of, call_address, copy_bytes, record_caster
from arena.dealer.jobs import Job, Setup
from arena.dealer.layout import STATE_HEAD, UNDEFINED
from arena.dealer.python_seats import PythonSeats
from arena.games.actions import FAILED, ILLEGAL, SAFE
from arena.games.table import COMMON, MAX_SEATS
from arena.games.turns import take_turn
from arena.hosts.compiled.compiler import compile_bot
from arena.players.methods import ACT, BEGIN, HAND_OVER, METHODS
from arena.players.spec import BotSpec, Player

SEAT = layout(
    ("methods", "i8", len(METHODS)),
    ("state", "i8"),
    ("new_state", "i8"),
    ("state_size", "i8"),
    ("remembers", "i8"),  # whether an answer may depend on what it was asked before
)

_Method = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)
_DRAWS_A_TURN = 1 << 16
_common_at = record_caster(COMMON)
_state_at = record_caster(STATE_HEAD)


class AskedBots:
    """The bots of some sittings. `seats` has a row of SEAT records for each."""

    def __init__(self, setup: Setup, players: Sequence[Player], lineups: Array) -> None:
        game, specs = setup.ruleset.game, [setup.specs[player.spec] for player in players]
        size = max(spec.state_layout.itemsize for spec in specs)
        self._new_states = np.zeros((len(players), size), np.uint8)
        self._states = np.zeros((*lineups.shape, size), np.uint8)
        self._host = PythonSeats(setup, Job("", 0, lineups, lineups[:, 0], 0, players), self._states)
        self._callbacks = [_Method(partial(self._call, method)) for method in range(len(METHODS))]
        self._history, self._interrupt = game.history, list[BaseException]()
        self._move_count_offset = game.offset_of("move_count") - setup.ruleset.view_offset
        self.needs_python = False
        self.seats = np.zeros((len(lineups), MAX_SEATS), SEAT)
        for number, (player, spec) in enumerate(zip(players, specs, strict=True)):
            spec.write_state(state := self._new_states[number], player.genes)
            remembers = bool(spec.memories or not spec.compiled_methods)
            methods = self._addresses(spec, compile_bot(spec, game))
            self.seats[np.nonzero(lineups == number)] = methods, 0, address_of(state), size, remembers
        self._seat_of = {}
        for place, seat in np.ndindex(lineups.shape):
            address = self.seats["state"][place, seat] = address_of(self._states[place, seat])
            self._seat_of[address] = place * MAX_SEATS + seat

    def raise_interrupt(self) -> None:
        """Ctrl-C can't pass through a kernel, so it is kept until the kernel has returned."""
        if self._interrupt:
            raise self._interrupt.pop()

    def __enter__(self) -> None:
        pass

    def __exit__(self, *details: object) -> None:
        self._host.dismiss()

    def _addresses(self, spec: BotSpec, compiled: dict[str, int]) -> list[int]:
        addresses = []
        for name, callback in zip(METHODS, self._callbacks, strict=True):
            is_plain = spec.defines(name) or (name == METHODS[BEGIN] and not compiled)
            self.needs_python |= is_plain and name not in compiled
            address = ctypes.cast(callback, ctypes.c_void_p).value if is_plain else UNDEFINED
            addresses.append(compiled.get(name) or address or UNDEFINED)
        return addresses

    def _call(self, method: int, state: int, view: int) -> int:
        try:
            if self._interrupt:
                return FAILED
            seat, (start, move_size) = self._seat_of[state], self._history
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


@kernel
def begin_sitting(game: Record, seats: Array, table: int, key: Array, number: int) -> None:
    """Gives each seat a new bot, with a random stream of its own."""
    for place in range(_common_at(table + game.common_offset).seats):
        seat = seats[place]
        copy_bytes(seat.state, seat.new_state, seat.state_size)
        _state_at(seat.state).stream = stream_at(key, number, place)
        _tell(game, seat, BEGIN, table, place)


@inlined
def tell_result(game: Record, seats: Array, table: int) -> None:
    common = _common_at(table + game.common_offset)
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
    _state_at(seat.state).draws = turn * _DRAWS_A_TURN
    return max(call_address(seat.methods[ACT], seat.state, table + game.view_offset), SAFE)


@inlined
def play(game: Record, table: int, action: int) -> int:
    """Returns what was played, which after a fault is the safe action."""
    if take_turn(game, table, action) != ILLEGAL:
        return action
    take_turn(game, table, SAFE)
    return SAFE
