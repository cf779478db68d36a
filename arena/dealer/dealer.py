"""Plays jobs in this process."""

import ctypes
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial

import numpy as np

from arena.cards.streams import derive_key
from arena.compiling.cache import compile_lock
from arena.compiling.kernel import Array, find_field
from arena.compiling.pointers import address_of
from arena.dealer.driver import sweep
from arena.dealer.faults import problem_and_traceback
from arena.dealer.jobs import Fault, Job, Played, Setup
from arena.dealer.layout import (
    ACT,
    FAULT,
    HOUSE,
    IN_PYTHON,
    KEPT_FAULTS,
    METHODS,
    OUTCOME,
    PLAYER,
    RECORD,
    SITTING,
    UNDEFINED,
    VIEW_END,
)
from arena.dealer.python_seats import PythonSeats, seeded_globals
from arena.dealer.sittings import open_tables, read_outcomes, seat_players
from arena.dealer.teams import share_winnings
from arena.games.registry import find_game
from arena.games.table import MAX_SEATS, PUBLIC_RECORD
from arena.players.compiler import compile_bot
from arena.players.kit import Kit, Player

_SLICE_NANOSECONDS = 100_000_000
"""How long compiled play may go on before Python gets a turn, for progress and Ctrl-C."""
_TIMED_BATCH_ONE_IN = 31
# ctypes passes on only the arguments that are declared, and C lets a caller give more.
_CLOCK = ctypes.CFUNCTYPE(ctypes.c_int64)(time.perf_counter_ns)


class _Stopped(Exception):
    """Ends a job at its first fault, under `on_fault: stop`."""


class Dealer:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.game = find_game(setup.game)
        self._blank_table = self.game.new_table(setup.settings, setup.seats)
        self._houses = self._new_house()
        self._house = self._houses[0]
        self._methods = [self._method_addresses(kit) for kit in setup.kits]
        self.needs_python = any(IN_PYTHON in methods for methods in self._methods)
        self._state_size = max(kit.state_layout.itemsize for kit in setup.kits)
        self._stage: tuple[str, float, int] | None = None
        self._players: list[Player | None] = []
        self._faults_kept: Counter[int] = Counter()
        self._make_room(1)
        with compile_lock():
            self.play(Job("", 0, np.zeros((0, setup.seats), np.int64), np.zeros(0, np.int64), 0, []))

    def play(self, job: Job, on_hands: Callable[[int], None] | None = None) -> Played:
        sittings = self._open(job)
        played = Played(np.zeros(job.lineups.shape, OUTCOME))
        seats = PythonSeats(self.setup, self.game, job, self._states)
        try:
            with seeded_globals(self.setup, job) if self.needs_python else nullcontext():
                self._run(sittings, seats, partial(self._serve_other, job, seats, played), on_hands)
        except _Stopped:
            pass
        read_outcomes(self._houses, sittings, played.outcomes)
        played.tallies = self.game.tally(self._tables[: len(sittings)])
        if any(self.setup.teams):
            share_winnings(played.outcomes, job, self.setup.teams)
        if seats.timings:
            numbers, nanoseconds = np.array(seats.timings).T
            np.add.at(played.outcomes["timed"], divmod(numbers, MAX_SEATS), 1)
            np.add.at(played.outcomes["timed_nanoseconds"], divmod(numbers, MAX_SEATS), nanoseconds)
        return played

    def _run(
        self,
        sittings: Array,
        seats: PythonSeats,
        other: Callable[[int, int, bytes], int],
        on_hands: Callable[[int], None] | None,
    ) -> None:
        house, batches, reported, deadline = self._house, 0, 0, 0
        house["hands_played"] = 0
        count = -1
        while count:
            if (now := time.perf_counter_ns()) > deadline:
                house["deadline"] = deadline = now + _SLICE_NANOSECONDS
                if on_hands and (hands := int(house["hands_played"])) > reported:
                    on_hands(hands - reported)
                    reported = hands
            count = sweep(self._houses, sittings, self._answers, self._requests, self._views)
            if count > 0:
                requests = self._requests[:count].tolist()
                views = self._views[: requests[-1][VIEW_END]].tobytes()
                batches += 1
                serve = seats.serve if batches % _TIMED_BATCH_ONE_IN != 2 else seats.serve_timed
                self._answers[:count] = serve(requests, views, other)
                if len(seats.timings) > 10_000:
                    del seats.timings[::2]
        if on_hands:
            on_hands(int(house["hands_played"]) - reported)

    def _serve_other(
        self, job: Job, seats: PythonSeats, played: Played, kind: int, seat: int, view: bytes
    ) -> int:
        if kind == FAULT:
            self._note_fault(job, seats, played, seat, view)
            return 0
        if kind == RECORD:
            place = seat // MAX_SEATS
            played.transcripts.append((place, self.game.transcribe(self._tables[place])))
            return 0
        return seats.call_hook(kind, seat, view)

    def _note_fault(self, job: Job, seats: PythonSeats, played: Played, seat: int, view: bytes) -> None:
        player = seats.player_at(seat)
        kit = job.players[player].kit
        self._faults_kept[kit] += 1
        if self._faults_kept[kit] <= KEPT_FAULTS:
            sitting = self._sittings[seat // MAX_SEATS]
            method = int(sitting["failed_method"])
            failure = seats.failure(method, seat, view, int(sitting["draws_before"]))
            problem, traceback = problem_and_traceback(int(sitting["failed_answer"]), failure)
            shown = self.game.view_type._over(view)
            spot = str(shown) if method == ACT else ""
            played.faults.append(
                Fault(
                    player, kit, job.stage, int(sitting["number"]), shown.hand, seat % MAX_SEATS,
                    METHODS[method], problem, spot, traceback,
                )
            )  # fmt: skip
        if self.setup.stop_on_fault:
            raise _Stopped

    def _open(self, job: Job) -> Array:
        if len(job.lineups) > len(self._sittings):
            self._make_room(len(job.lineups))
        if self._stage != (job.stage, job.record_share, job.luck_samples):
            self._stage = job.stage, job.record_share, job.luck_samples
            self._house["deal_key"] = derive_key(self.setup.seed, job.stage, "deals")
            self._house["bot_key"] = derive_key(self.setup.seed, job.stage, "bots")
            self._house["record_share"] = job.record_share
            self._blank_table["luck_samples"] = job.luck_samples
        self._enrol(job.players)
        sittings = self._sittings[: len(job.lineups)]
        records = self._blank_records if job.records is None else job.records
        open_tables(self._houses, sittings, job.first_sitting, job.deals, job.hands)
        seat_players(self._houses, sittings, job.lineups, self._roster, self._new_states, records)
        return sittings

    def _enrol(self, players: Sequence[Player]) -> None:
        """Writes the starting state of each player who has changed since the last job."""
        if len(players) != len(self._players) or not players:
            self._players = [None] * len(players)
            self._roster = np.zeros(len(players), PLAYER)
            self._new_states = np.zeros((len(players), self._state_size), np.uint8)
            self._blank_records = np.zeros(len(players), PUBLIC_RECORD)
        for index, (player, before) in enumerate(zip(players, self._players, strict=True)):
            if player is not before and player != before:
                kit = self.setup.kits[player.kit]
                self._roster[index] = self._methods[player.kit], kit.state_layout.itemsize
                kit.write_state(self._new_states[index], player.genes)
        self._players[:] = players

    def _make_room(self, count: int) -> None:
        self._tables = np.zeros(count, self.game.table)
        self._states = np.zeros((count, self.setup.seats, self._state_size), np.uint8)
        self._sittings = np.zeros(count, SITTING)
        self._sittings["table"] = address_of(self._tables) + np.arange(count) * self.game.table.itemsize
        state_numbers = np.arange(count * self.setup.seats).reshape(count, -1)
        state_addresses = address_of(self._states) + state_numbers * self._state_size
        self._sittings["seats"]["state"][:, : self.setup.seats] = state_addresses
        self._answers = np.zeros(count, np.int64)
        self._requests = np.zeros((count, 4), np.int64)
        self._views = np.zeros(count * self.game.table["spot"].itemsize, np.uint8)

    def _new_house(self) -> Array:
        houses = np.zeros(1, HOUSE)
        houses["start_hand"], houses["act"], houses["show"] = (
            rule.address for rule in self.game.compiled_rules
        )
        houses["blank_table"] = address_of(self._blank_table)
        houses["view_offset"] = find_field(self.game.table, "spot")[1]
        houses["common_offset"] = find_field(self.game.table, "to_act")[1]
        houses["moves_offset"], houses["move_size"] = self.game.history
        houses["clock"] = ctypes.cast(_CLOCK, ctypes.c_void_p).value
        return houses

    def _method_addresses(self, kit: Kit) -> tuple[int, ...]:
        inline = compile_bot(kit, self.game)
        return tuple(inline.get(name, IN_PYTHON if kit.defines(name) else UNDEFINED) for name in METHODS)
