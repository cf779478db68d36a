"""Sends each sandboxed seat's requests to the process that holds it, for one job."""

import numpy as np

from arena.cards.streams import derive
from arena.compiling.kernel import Array
from arena.compiling.pointers import address_of
from arena.dealer.jobs import Breach, Job, Played, Setup
from arena.dealer.layout import HERE, HOLDER, REQUEST_KIND, REQUEST_SEAT, VIEW_END
from arena.dealer.python_seats import PythonSeats
from arena.dealer.waves import Holder, Holders
from arena.games.actions import FAILED
from arena.games.table import MAX_SEATS
from arena.hosts.python import Failure
from arena.hosts.sandbox.messages import Assignment
from arena.hosts.sandbox.pinning import SharedCore
from arena.hosts.sandbox.process import BotProcess, Breached, read_failures
from arena.hosts.sandbox.stand_in import source_of
from arena.hosts.sandbox.tray import Tray
from arena.players.methods import BEGIN

CAUSE_UNKNOWN = (
    "Several requests were waiting, and all are lost. Any of them, in any method, may be the cause."
)
LOST_WITH_ANOTHER = Failure("was waiting when its process was ended")
"""Such a fault is counted, but not kept, since its spot says nothing of the cause."""


class SandboxedSeats:
    """Its processes are numbered as holders, from the one after this process."""

    def __init__(self, setup: Setup, job: Job, seats: PythonSeats, played: Played, request_size: int) -> None:
        self._setup, self._job, self._seats, self._played = setup, job, seats, played
        held: dict[Holder, list[int]] = {}
        holders = Holders(setup, job)
        for place in range(len(job.lineups)):
            for seat, holder in holders.seat(place).items():
                held.setdefault(holder, []).append(place * MAX_SEATS + seat)
        self._held = dict(enumerate(held.items(), HERE + 1))
        self._trays = {holder: Tray(len(own) * request_size) for holder, (_, own) in self._held.items()}
        self._processes: dict[int, BotProcess] = {}
        self._openings: dict[int, list[tuple[Array, Array]]] = {holder: [] for holder in self._held}
        self._restarts = dict.fromkeys(self._held, 0)
        self._core: SharedCore | None = None

    def take_seats(self, sittings: Array) -> Array:
        """Marks each seat with its holder, and returns those."""
        for holder, (_, seats) in self._held.items():
            sittings["seats"]["holder"][np.divmod(seats, MAX_SEATS)] = holder
        return np.array([(address_of(tray.words), 0) for tray in self._trays.values()], HOLDER)

    def ask(self, holder: int, requests: Array) -> Array | int:
        """The batch is already on the holder's tray."""
        try:
            process = self._processes.get(holder) or self._start(holder, requests)
            if BEGIN in requests[:, REQUEST_KIND].tolist():
                self._openings[holder].append((self._batch(holder, requests), requests.copy()))
            answers, words = process.ask(requests)
        except Breached as breach:
            self._note_breach(holder, breach, requests[:, REQUEST_SEAT].tolist())
            return FAILED
        if words:
            self._seats.failures.update(read_failures(words, requests[:, REQUEST_SEAT].tolist()))
        return answers

    def close(self) -> None:
        if self._core:
            self._core.release()
        for holder in list(self._processes):
            self._end(holder)
        for tray in self._trays.values():
            tray.close()

    def _batch(self, holder: int, requests: Array) -> Array:
        return self._trays[holder].words[: -(-requests[-1, VIEW_END] // 8)].copy()

    def _start(self, holder: int, requests: Array) -> BotProcess:
        """A process that replaces an ended one has new bots, which are given `begin` again.

        They get new random numbers too, or else a crash by chance would come round again.
        """
        (player, copy), seats = self._held[holder]
        setup, job = self._setup, self._job
        assert setup.sandbox is not None
        kit = setup.kits[job.players[player].kit]
        process = self._processes[holder] = BotProcess(setup.game, setup.sandbox)
        tray, waiting = self._trays[holder], self._batch(holder, requests)
        self._core = self._core or SharedCore()
        self._core.admit(process.pid)
        streams = {seat: self._seats.stream_at(seat) for seat in seats}
        globals_seed = derive(setup.seed, job.stage, "globals", job.first_sitting, player, copy)
        if restarts := self._restarts[holder]:
            streams = {seat: derive(stream, restarts) % 2**63 for seat, stream in streams.items()}
            globals_seed = derive(globals_seed, restarts)
        genes, settings = dict(job.players[player].genes), dict(kit.settings)
        process.load(
            Assignment(source_of(kit.bot), kit.name, genes, settings, streams, globals_seed, tray.path)
        )
        for batch, opening in self._openings[holder]:
            tray.words[: len(batch)] = batch
            process.ask(opening)
        tray.words[: len(waiting)] = waiting
        return process

    def _note_breach(self, holder: int, breach: Breached, seats: list[int]) -> None:
        self._end(holder)
        self._restarts[holder] += 1
        reason, is_known = str(breach), breach.seat in seats or len(seats) == 1
        seat = next((each for each in seats if each == breach.seat), seats[0])
        self._seats.failures.update(dict.fromkeys(seats, LOST_WITH_ANOTHER))
        self._seats.failures[seat] = Failure(reason, "" if is_known else CAUSE_UNKNOWN)
        sitting = self._job.first_sitting + seat // MAX_SEATS
        self._played.breaches.append(Breach(self._held[holder][0][0], sitting, reason))

    def _end(self, holder: int) -> None:
        process = self._processes.pop(holder)
        (player, _), seats = self._held[holder]
        if printed := process.end():
            self._played.printed.setdefault(player, printed)
        outcome = self._played.outcomes[divmod(seats[0], MAX_SEATS)]
        outcome["timed"] += process.requests
        outcome["timed_nanoseconds"] += int(process.busy_seconds * 1e9)
