"""Many tables that never close, each of which the driver plays up to a learning agent's next turn."""

import logging
from contextlib import nullcontext, suppress
from dataclasses import replace

import numpy as np

from arena.cards.streams import Seed, derive
from arena.compiling.kernel import Array, kernel
from arena.dealer.dealer import Dealer
from arena.dealer.driver import sweep
from arena.dealer.jobs import Job, Played, Setup
from arena.dealer.layout import FINISHED, HERE, IN_PYTHON, OUTCOME, UNREPORTED
from arena.dealer.notes import NoteBuffer
from arena.dealer.request_router import RequestRouter, Stopped
from arena.dealer.sittings import open_tables
from arena.errors import ArenaError
from arena.games.table import MAX_SEATS
from arena.games.tracking import HAND_END
from arena.hosts.global_generators import globals_seeded
from arena.players.methods import ACT
from arena.players.spec import Player

_AGENT = 0
"""Its place among the players."""
_AGENTS_QUEUE, _NO_QUEUE = HERE + 1, -1
_IDLE_HANDS = 100_000
"""At one table. After so many in a row that ask nothing of the agent, it is taken that none will."""
_NEVER = 2**62

log = logging.getLogger(__name__)


class AgentTables(Dealer):
    """The first player is the agent. Each sitting draws its seat, and its opponents from the others."""

    def __init__(self, setup: Setup, players: list[Player], count: int, hands: int) -> None:
        super().__init__(setup)
        if self._splits_jobs:
            raise ArenaError("An outside program plays one table at a time. Use arena.pettingzoo_env for it.")
        self._has_python_bots = any(IN_PYTHON in methods for methods in self._players.methods[_AGENT + 1 :])
        self._make_room(count)
        lineups = np.zeros((count, setup.seats), np.int64)
        self._job = Job("training", 0, lineups, np.arange(count), hands, players)
        self._notes = NoteBuffer(self._driver)
        self._queues = np.tile(self._buffer.queues, 2)  # one batch is laid out at a time, so they share room
        self._seats = np.zeros(count, np.int64)
        self.addresses: Array = self._sittings["table"].copy()
        """Of the tables."""
        self.ended = np.zeros(count, bool)
        """Whether the hand in which the agent last acted is over."""
        self.won, self.won_idle = np.zeros((2, count), np.int64)
        """In that hand, and in any after it that asked nothing of the agent."""

    def start(self, seed: Seed) -> None:
        self.close()
        self.setup, self._stage = replace(self.setup, seed=seed), None
        self._random, self._opened = np.random.default_rng(derive(seed, "seating")), 0
        self._open(self._job)
        self._played = Played(np.zeros(self._job.lineups.shape, OUTCOME))
        self._router = RequestRouter(
            self.setup, self._job, self._played, self._sittings, self._tables, self._states, self._buffer
        )
        self._driver["deadline"] = _NEVER
        self._reopen(np.arange(len(self._sittings)))
        self._play_on(ended=True, held=np.zeros(len(self._sittings), bool))

    def answer(self, codes: Array, held: Array | None = None) -> None:
        """Takes an action's code for each table. Those that are `held` ignore it, and go on waiting."""
        held = np.zeros(len(codes), bool) if held is None else held
        answers = codes[~held]
        self._answers[: len(answers)] = answers
        self._sittings["stopped_for"][held] = FINISHED  # so that the driver passes over them
        try:
            self._play_on(ended=False, held=held)
        finally:
            self._sittings["stopped_for"][held] = ACT
        self._driver["asked"] = _AGENTS_QUEUE

    def view_at(self, place: int) -> bytes:
        return self._tables[place]["spot"].tobytes()

    def close(self) -> None:
        if self._router:
            self._router.close()
        self._router = None

    def _play_on(self, ended: bool, held: Array) -> None:
        self.ended[:], self.won[:], self.won_idle[:] = ended, 0, 0
        for _ in range(2 + _IDLE_HANDS // self._job.hands):
            with (
                globals_seeded(int(self._random.integers(2**63))) if self._has_python_bots else nullcontext()
            ):
                if self._sweep() == len(held) - np.count_nonzero(held):
                    return
            self._reopen(np.flatnonzero((self._sittings["stopped_for"] == FINISHED) & ~held))
        raise ArenaError("The agent never gets a turn at these tables. Are the stacks too small to play?")

    def _sweep(self) -> int:
        """Until every sitting waits for the agent or is over. Returns the number that wait."""
        assert self._router is not None
        while True:
            count = sweep(self._drivers, self._sittings, self._answers, self._requests, self._queues)
            self.game.raise_any_failure()
            _pay(self._notes.take(), self._seats, self.ended, self.won, self.won_idle)
            if count > 0 and self._driver["asked"] == HERE:
                self._ask_python_bots(self._router, count)
            elif count >= 0:
                return count

    def _ask_python_bots(self, router: RequestRouter, count: int) -> None:
        with suppress(Stopped):
            self._answers[:count] = router.answer(self._driver, self._requests[:count])
        while self._played.faults:
            fault = self._played.faults.pop(0)
            words = f"{self.setup.specs[fault.entry].name} {fault.problem}"
            if self.setup.stop_on_fault:
                raise ArenaError(f"Stopped at a fault: {words}\n{fault.traceback}")
            log.warning(words)

    def _reopen(self, places: Array) -> None:
        assert self._router is not None
        sittings, lineups = self._sittings[places], self._lineups(len(places))
        numbers = self._opened + np.arange(len(places))
        open_tables(self._drivers, sittings, self._opened, numbers, self._job.hands)
        self._seat(sittings, lineups, numbers)
        rows, seats = np.nonzero(lineups == _AGENT)
        sittings["seats"]["queue"][rows, seats] = _AGENTS_QUEUE
        sittings["seats"]["outcome"]["faults"][rows, seats] = UNREPORTED  # so a safe action stops nothing
        self._sittings[places], self._job.lineups[places], self._seats[places] = sittings, lineups, seats
        self._router.replace_bots((places[:, None] * MAX_SEATS + np.arange(self.setup.seats)).ravel())
        self._opened += len(places)
        self._driver["asked"] = _NO_QUEUE

    def _lineups(self, count: int) -> Array:
        field, others = np.arange(_AGENT + 1, len(self._job.players)), self.setup.seats - 1
        enough = np.tile(field, (count, -(-others // max(len(field), 1))))
        opponents = self._random.permuted(enough, axis=1)[:, :others]
        lineups = np.column_stack([np.full(count, _AGENT), opponents])
        return np.ascontiguousarray(self._random.permuted(lineups, axis=1))


@kernel
def _pay(notes: Array, seats: Array, ended: Array, won: Array, won_idle: Array) -> None:
    for note in notes:
        if note.kind == HAND_END and note.seat == seats[note.place]:
            if ended[note.place]:
                won_idle[note.place] += note.code
            else:
                ended[note.place], won[note.place] = True, note.code
