"""Plays jobs in this process."""

import ctypes
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from types import FrameType

import numpy as np

from arena.cards.streams import derive_key
from arena.compiling.helpers import in_another_process
from arena.compiling.kernel import Array, is_cached
from arena.compiling.pointers import address_of, addresses_of
from arena.dealer.driver import sweep
from arena.dealer.jobs import Job, Played, Setup
from arena.dealer.layout import (
    DRIVER_STATE,
    MAX_GAPS,
    OUTCOME,
    QUEUE,
    SITTING,
)
from arena.dealer.notes import FULL, NoteBuffer, compiled_describer
from arena.dealer.player_states import PlayerStates
from arena.dealer.python_seats import seeded_globals
from arena.dealer.request_router import LocalBuffer, RequestRouter, Stopped, is_out_of_restarts
from arena.dealer.sandboxed_sweep import sweep_with_trips
from arena.dealer.sharing_bots import SharedStateFound, SharingBots
from arena.dealer.sittings import open_tables, read_outcomes, seat_players
from arena.dealer.stretches import BY_STRETCH, stretch_ends
from arena.dealer.stuck_bots.bot_calls import Call
from arena.dealer.sub_jobs import sub_jobs
from arena.dealer.teams import share_winnings
from arena.games.table import PUBLIC_RECORD
from arena.hosts.compiled.compiler import names_mentioned
from arena.hosts.concurrent.answers import AnswerStore
from arena.hosts.requests import REQUEST_WORDS, view_room
from arena.hosts.silence import bots_silenced

_SLICE_NANOSECONDS = 100_000_000
"""How long compiled play may go on before Python gets a turn, for progress and Ctrl-C."""
# ctypes passes on only the arguments that are declared, and C lets a caller give more.
_CLOCK = ctypes.CFUNCTYPE(ctypes.c_int64)(time.perf_counter_ns)


class Dealer:
    """Holds a setup's compiled bots and tables, and runs the driver over each job."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.game = setup.ruleset.game
        self._sweep_on = sweep_with_trips if setup.sandbox else sweep
        compile_it = _compile_sandboxed_driver if setup.sandbox else _compile_driver
        with nullcontext() if is_cached(self._sweep_on) else in_another_process(compile_it):
            self._set_up(setup)

    def _set_up(self, setup: Setup) -> None:
        self._blank_table = self.game.new_table(setup.settings, setup.seats)
        self._drivers = self._new_driver()
        self._players = PlayerStates(setup)
        self._driver = self._drivers[0]
        self._luck_cache: Array | None = None
        self.game.expect_reads(self._blank_table[0], _names_read(setup))
        self.needs_python = self._players.needs_python
        self._stage: tuple[str, float, int] | None = None
        self._splits_jobs = bool(setup.sandbox) or any(
            spec.bot._one_sitting_at_a_time for spec in setup.specs
        )
        self.sharing = SharingBots(setup.specs)
        self._router: RequestRouter | None = None
        self.stored_answers: AnswerStore | None = None
        self._make_room(1)
        no_hands = Job("", 0, np.zeros((0, setup.seats), np.int64), np.zeros(0, np.int64), 0, [])
        self._play_at_once(no_hands, None)  # compiles now, so that its time isn't counted as play

    def play(self, job: Job, on_hands: Callable[[int], None] | None = None) -> Played:
        while True:
            try:
                return self._play_in_parts(job, on_hands)
            except SharedStateFound as found:
                found.keep_apart()

    def _play_in_parts(self, job: Job, on_hands: Callable[[int], None] | None) -> Played:
        heavy = self.sharing.heavy
        if not (self._splits_jobs or heavy):
            return self._play_at_once(job, on_hands)
        first, *others = sub_jobs(self.setup, job, heavy)
        played = self._play_at_once(first, on_hands)
        for sub_job in others:
            if played.stopped or is_out_of_restarts(self.setup, played):
                played.stopped = True
                break
            played.extend(self._play_at_once(sub_job, on_hands))
        return played

    def prepare_for_luck(self) -> None:
        """It may compile, so a caller that times the play does this first."""
        if self._luck_cache is None:
            self._luck_cache = cache = self.game.new_luck_cache()
            self._blank_table["luck_cache"] = 0 if cache is None else address_of(cache)

    def compiled_call(self, frame: FrameType) -> Call | None:
        """What the driver is doing. It is for the watchdog's thread."""
        router = self._router
        return router.compiled_call(frame, self._driver) if router else None

    def _play_at_once(self, job: Job, on_hands: Callable[[int], None] | None) -> Played:
        sittings = self._open(job)
        played = Played(np.zeros(job.lineups.shape, OUTCOME))
        if job.by_stretch:
            played.by_stretch = np.zeros(len(sittings), BY_STRETCH)
            played.by_stretch["ends"] = stretch_ends(job.hands)
            sittings["by_stretch"] = addresses_of(played.by_stretch)
        room = self._tables, self._states, self._buffer
        router = RequestRouter(self.setup, job, played, sittings, *room, self.stored_answers, self.sharing)
        self._router = router
        try:
            with (
                seeded_globals(self.setup, job) if self.needs_python else nullcontext(),
                bots_silenced() if job.silent else nullcontext(),
                self._noting(played) if job.noted else nullcontext() as keep_notes,
            ):
                self._run(sittings, router, on_hands, keep_notes)
            router.finish()
        except Stopped:
            played.stopped = True
        finally:
            self._router = None
            read_outcomes(self._drivers, sittings, played.outcomes)
            router.close()
        if len(sittings):
            self.sharing.check(may_be_loading=False)  # no later call would show that the change was final
        if job.luck_samples and not self.game.against_house:  # so that the scores still add up to nothing
            played.outcomes["luck"] -= played.outcomes["luck"].mean(axis=1, keepdims=True)
        played.tallies = self.game.tally(self._tables[: len(sittings)])
        if any(self.setup.teams):
            share_winnings(played.outcomes, job, self.setup.teams)
        return played

    @contextmanager
    def _noting(self, played: Played) -> Iterator[Callable[[], None]]:
        """Yields a function that moves the notes so far into the result."""
        describer = compiled_describer(self.game)
        with closing(NoteBuffer(self._driver, describer.address if describer else 0)) as buffer:
            yield lambda: played.notes.append(buffer.take())
            played.notes.append(buffer.take())

    def _run(
        self,
        sittings: Array,
        router: RequestRouter,
        on_hands: Callable[[int], None] | None,
        keep_notes: Callable[[], None] | None,
    ) -> None:
        driver, reported, deadline = self._driver, 0, 0
        count, batches, next_check = -1, 0, 1
        while count:
            if (now := time.perf_counter_ns()) > deadline:
                driver["deadline"] = deadline = now + _SLICE_NANOSECONDS
                hands = int(driver["hands_played"])
                if on_hands and hands > reported:
                    on_hands(hands - reported)
                    reported = hands
            count = self._sweep_on(self._drivers, sittings, self._answers, self._requests, router.queues)
            self.game.raise_any_failure()
            if count > 0:
                self._answers[:count] = router.answer(driver, self._requests[:count])
                batches += 1
                if batches == next_check:  # a bot may undo a change before the job ends
                    self.sharing.check(thorough=False)
                    next_check *= 2
            elif keep_notes and driver["note_count"] > FULL:
                keep_notes()
        if on_hands:
            on_hands(int(driver["hands_played"]) - reported)

    def _open(self, job: Job) -> Array:
        if len(job.lineups) > len(self._sittings):
            self._make_room(len(job.lineups))
        if self._stage != (job.stage, job.record_share, job.luck_samples):
            self._stage = job.stage, job.record_share, job.luck_samples
            self._driver["deal_key"] = derive_key(self.setup.seed, job.stage, "deals")
            self._driver["bot_key"] = derive_key(self.setup.seed, job.stage, "bots")
            self._driver["record_share"] = job.record_share
            self._blank_table["luck_samples"] = job.luck_samples
            if job.luck_samples:
                self.prepare_for_luck()
        self._players.enrol(job.players)
        sittings = self._sittings[: len(job.lineups)]
        open_tables(self._drivers, sittings, job.first_sitting, job.deals, job.hands)
        streams = (
            np.arange(job.first_sitting, job.first_sitting + len(sittings))
            if job.streams is None
            else job.streams
        )
        self._driver["biggest"], self._driver["examples"] = 0 if job.keeps_biggest else 2**62, job.examples
        self._seat(sittings, job.lineups, streams, job.records)
        return sittings

    def _seat(self, sittings: Array, lineups: Array, streams: Array, records: Array | None = None) -> None:
        players = self._players
        if records is None:
            records = np.zeros(len(players.records), PUBLIC_RECORD)
        seat_players(self._drivers, sittings, lineups, streams, players.records, players.states, records)

    def _make_room(self, count: int) -> None:
        self._tables = np.zeros(count, self.game.table)
        self._states = np.zeros((count, self.setup.seats, self._players.state_size), np.uint8)
        self._sittings = np.zeros(count, SITTING)
        self._sittings["table"] = addresses_of(self._tables)
        self._sittings["seats"]["state"][:, : self.setup.seats] = addresses_of(self._states[..., 0])
        self._answers = np.zeros(count, np.int64)
        self._requests = np.zeros((count, REQUEST_WORDS), np.int64)
        self._buffer = LocalBuffer(count, self.game)

    def _new_driver(self) -> Array:
        drivers = np.zeros(1, DRIVER_STATE)
        drivers["game"] = self.game.addresses
        drivers["blank_table"] = address_of(self._blank_table)
        drivers["clock"] = ctypes.cast(_CLOCK, ctypes.c_void_p).value
        drivers["view_room"] = view_room(self.game.table["spot"])
        gaps = self.game.gaps_in_view(self.setup.seats)[:MAX_GAPS]
        drivers["gap_count"], drivers["gaps"][0, : len(gaps)] = len(gaps), gaps
        return drivers


def _names_read(setup: Setup) -> set[str]:
    """A plain bot may read any field, and having one ready costs little beside its call."""
    if setup.sandbox:  # looking ahead would leave traces of cards to come in the cache that the bots share
        return set()
    names = set[str]().union(*map(names_mentioned, setup.specs))
    if not all(spec.compiled_methods for spec in setup.specs):
        names.update(setup.ruleset.game.view_type._attributes())
    return names


def _compile_sandboxed_driver() -> None:
    _compile_driver(sweep_with_trips)


def _compile_driver(loop: Callable[..., int] = sweep) -> None:
    requests = np.zeros((0, REQUEST_WORDS), np.int64)
    loop(np.zeros(1, DRIVER_STATE), np.zeros(0, SITTING), np.zeros(0, np.int64), requests, np.zeros(1, QUEUE))
