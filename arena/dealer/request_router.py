"""Where the driver's requests go for one job: to bots in this process or in their own, or into the record."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from mmap import ACCESS_COPY, mmap
from types import FrameType

import numpy as np

from arena.compiling.kernel import Array, Record
from arena.compiling.pointers import address_of
from arena.dealer.batches import new_queue
from arena.dealer.faults import KeptFaults, kind_of
from arena.dealer.jobs import Fault, Job, Played, Setup
from arena.dealer.layout import (
    ACTING,
    ASKED_FOR,
    BIGGEST,
    CLOSING,
    EXAMPLE,
    FAULT,
    HERE,
    OPENING,
    RECORD,
)
from arena.dealer.python_seats import PythonSeats
from arena.dealer.sandboxed_seats import CAUSE_UNKNOWN, LOST_WITH_ANOTHER, SandboxedSeats
from arena.dealer.sharing_bots import SharingBots
from arena.dealer.slow_seats import SlowSeats
from arena.dealer.stuck_bots.bot_calls import Call
from arena.games.game import AnyGame
from arena.games.table import MAX_SEATS, NOBODY
from arena.hosts.concurrent.answers import AnswerStore
from arena.hosts.python import describe_failure
from arena.hosts.repeated_failures import RepeatedFailures
from arena.hosts.requests import buffer_size
from arena.hosts.sandbox.proxy import SandboxedBotProxy, source_of
from arena.players.bot import Bot
from arena.players.methods import ACT, BEGIN, HAND_OVER, METHODS
from arena.user_files import file_of

_TIMED_BATCH_ONE_IN = 509  # a timed batch takes several times as long
_WARMING_BATCHES = 40  # views are slower until they have learned what the bots read
_METHOD_OF_PHASE = {OPENING: BEGIN, ACTING: ACT, CLOSING: HAND_OVER}


class Stopped(Exception):
    """Ends a job early: at a fault under `on_fault: stop`, or once a bot is sure to be disqualified."""


def is_out_of_restarts(setup: Setup, played: Played) -> bool:
    counts = Counter(breach.player for breach in played.breaches)
    return setup.sandbox is not None and max(counts.values(), default=0) > setup.sandbox.restarts


def _bot_in_words(bot: type[Bot]) -> str:
    file = source_of(bot).file if issubclass(bot, SandboxedBotProxy) else file_of(bot)
    return f"{bot.__name__} in {file.name}" if file else bot.__name__


class LocalBuffer:
    """Where the batches for this process are laid. A slice of a memory map is bytes, as a view needs."""

    def __init__(self, sittings: int, game: AnyGame) -> None:
        self.memory = mmap(-1, buffer_size(sittings, game.table["spot"]), access=ACCESS_COPY)
        self.queues = new_queue(np.frombuffer(self.memory, np.uint8), sittings)


class RequestRouter:
    """Answers each batch of a job, and keeps its faults and recorded hands."""

    def __init__(
        self,
        setup: Setup,
        job: Job,
        played: Played,
        sittings: Array,
        tables: Array,
        states: Array,
        buffer: LocalBuffer,
        stored_answers: AnswerStore | None = None,
        sharing: SharingBots | None = None,
    ) -> None:
        self._setup, self._game, self._job, self._played = setup, setup.ruleset.game, job, played
        self._sittings, self._tables = sittings, tables
        self._seats = PythonSeats(setup, job, states, sharing)
        self._views, self.queues, self._sandboxed = buffer.memory, buffer.queues, None
        if setup.sandbox:
            self._sandboxed = SandboxedSeats(setup, job, self._seats, played)
            self.queues = np.concatenate([buffer.queues, *self._sandboxed.take_seats(sittings)])
        self._slow = None
        if setup.has_slow_bots:  # a queue of their own is asked last, when it is longest
            self._slow = SlowSeats(setup, job, self._seats, played, stored_answers)
            self._slow.take_seats(sittings, len(self.queues))
            self.queues = np.concatenate([self.queues, buffer.queues])
        self._faults = KeptFaults()
        self._failures = defaultdict[int, RepeatedFailures](lambda: RepeatedFailures(describe_failure))
        self._fault_tables: list[tuple[int, Array]] = []
        self._batches = 0
        self._first_timed = min(2 + job.hands // 3, _WARMING_BATCHES)

    def answer(self, driver: Record, requests: Array) -> "Sequence[int] | Array | int":
        if self._slow and driver["asked"] == len(self.queues) - 1:
            return self._slow.ask(requests, self._views)
        if self._sandboxed is None or driver["asked"] == HERE:
            return self._answer_here(requests)
        queue = int(driver["asked"])
        answers = self._sandboxed.ask(queue, requests)
        self.queues["link"][queue] = self._sandboxed.link_of(queue)
        if self._played.breaches and is_out_of_restarts(self._setup, self._played):
            raise Stopped
        return answers

    def replace_bots(self, seats: Array) -> None:
        """For sittings that start afresh."""
        for seat in seats.tolist() if self._seats.bots else ():
            self._seats.replace_bot(seat)

    def finish(self) -> None:
        """Every sitting is over."""
        for place, table in self._fault_tables:
            if self._game.common(table[0])["to_act"] == NOBODY:
                self._played.fault_hands.append((place, self._game.transcribe(table[0])))
        if self._slow:
            self._slow.finish()

    def close(self) -> None:
        self._seats.dismiss()
        if self._sandboxed:
            self._sandboxed.close()
        if self._seats.timings:
            numbers, nanoseconds = np.array(self._seats.timings).T
            np.add.at(self._played.outcomes["timed"], divmod(numbers, MAX_SEATS), 1)
            np.add.at(self._played.outcomes["timed_nanoseconds"], divmod(numbers, MAX_SEATS), nanoseconds)

    def compiled_call(self, frame: FrameType, driver: Record) -> Call | None:
        """The driver may be playing on as this reads its records, which hold still only if it is stuck."""
        if (place := int(driver["next_sitting"])) >= len(self._sittings):
            return None
        sitting = self._sittings[place]
        number, method = int(sitting["seat"]), _METHOD_OF_PHASE.get(int(sitting["phase"]))
        view, seat = self._tables[place]["spot"].tobytes(), place * MAX_SEATS + number
        turn = int(driver["hands_played"]), seat, hash(view)
        if method is not None and number < self._setup.seats:
            spec = self._seats.spec_at(seat)
            if METHODS[method] in spec.compiled_methods:
                find_line = partial(
                    self._seats.looping_line, method, seat, view, int(sitting["draws_before"])
                )
                file = file_of(spec.bot)
                which = f"in {file}" if file else spec.bot.__name__
                return Call(frame, f"The compiled bot {which}", find_line, turn=turn)
        return Call(frame, "The game", lambda: None, turn=turn)

    def _answer_here(self, requests: Array) -> "array[int]":
        self._batches += 1
        is_timed = (self._batches - self._first_timed) % _TIMED_BATCH_ONE_IN < 2
        serve = self._seats.serve_timed if is_timed else self._seats.serve
        return serve(requests, self._views, self._serve_other)

    def _serve_other(self, kind: int, seat: int, view: bytes) -> int:
        if kind == FAULT:
            self._note_fault(seat, view)
        elif kind == RECORD:
            self._record(seat // MAX_SEATS)
        else:
            return self._seats.call_hook(kind, seat, view)
        return 0

    def _record(self, place: int) -> None:
        played, hand = self._played, (place, self._game.transcribe(self._tables[place]))
        reasons = self._sittings[place]["recorded_for"]
        if reasons & ASKED_FOR:
            played.transcripts.append(hand)
        if reasons & BIGGEST:
            played.biggest[:] = [hand]
        if reasons & EXAMPLE:
            played.examples.append(hand)

    def _note_fault(self, seat: int, view: bytes) -> None:
        if self._seats.failures.get(seat) is LOST_WITH_ANOTHER:
            del self._seats.failures[seat]
            return
        player = self._seats.player_at(seat)
        spec = self._job.players[player].spec
        sitting = self._sittings[seat // MAX_SEATS]
        method, answer = int(sitting["failed_method"]), int(sitting["failed_answer"])
        failure = (
            None if answer > 0 else self._seats.failure(method, seat, view, int(sitting["draws_before"]))
        )
        problem, traceback = self._failures[spec].describe(answer, failure)
        kind = kind_of(METHODS[method], problem, traceback)
        if not self._faults.absorb(spec, kind, self._job.stage):
            shown = self._game.view_type._over(view)
            place = self._job.stage, int(sitting["number"]), shown.hand, seat % MAX_SEATS
            spot = str(shown) if method == ACT and traceback != CAUSE_UNKNOWN else ""
            number = self._job.number_of(seat // MAX_SEATS, 0 if method == BEGIN else shown.hand)
            fault = Fault(player, spec, *place, METHODS[method], problem, spot, traceback, number=number)
            fault.bot, fault.kind = _bot_in_words(self._setup.specs[spec].bot), kind
            self._faults.keep(fault)
            self._played.faults.append(fault)
            if method != BEGIN:
                self._keep_hand(seat // MAX_SEATS, is_over=method == HAND_OVER)
        if self._setup.stop_on_fault:
            raise Stopped

    def _keep_hand(self, place: int, is_over: bool) -> None:
        """The driver copies it, since a stop would change the order in which Python bots are asked."""
        if not self._sittings["copy_to"][place]:
            table = self._tables[place : place + 1].copy()
            self._fault_tables.append((place, table))
            self._sittings["copy_to"][place] = 0 if is_over else address_of(table)
