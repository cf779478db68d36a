"""Sends each sandboxed seat's requests to the process that holds it, for one job."""

import numpy as np

from arena.cards.streams import derive
from arena.compiling.kernel import Array, kernel
from arena.compiling.pointers import copy_bytes
from arena.dealer.jobs import Breach, Job, Played, Setup
from arena.dealer.layout import FAULT, REQUEST_KIND, REQUEST_SEAT, VIEW_END, VIEW_START
from arena.dealer.python_seats import PythonSeats
from arena.dealer.waves import Holder, Holders
from arena.games.actions import FAILED
from arena.games.table import MAX_SEATS
from arena.players.host import Failure
from arena.players.methods import BEGIN
from arena.sandbox.messages import BATCH_HEADER_WORDS, REQUEST_WORDS, Assignment
from arena.sandbox.process import BotProcess, Breached
from arena.sandbox.stand_in import source_of

_HERE = -1


class SandboxedSeats:
    def __init__(self, setup: Setup, job: Job, seats: PythonSeats, played: Played) -> None:
        self._setup, self._job, self._seats, self._played = setup, job, seats, played
        held: dict[Holder, list[int]] = {}
        holders = Holders(setup, job)
        for place in range(len(job.lineups)):
            for seat, holder in holders.seat(place).items():
                held.setdefault(holder, []).append(place * MAX_SEATS + seat)
        self._held = list(held.items())
        self._owners = np.full(len(job.lineups) * MAX_SEATS, _HERE)
        for owner, (_, numbers) in enumerate(self._held):
            self._owners[numbers] = owner
        self._processes: dict[int, BotProcess] = {}
        self._openings: dict[int, list[tuple[bytes, int]]] = {}
        self._batch = np.zeros(0, np.int64)
        self._rows = np.zeros(len(job.lineups), np.int64)

    def answer(self, requests: Array, views: Array, answers: Array) -> Array:
        """Returns the rows that are for this process. Bots are asked in turn, so none waits on another."""
        if not self._batch.size:
            self._batch = np.zeros(
                BATCH_HEADER_WORDS + REQUEST_WORDS * len(self._rows) + len(views) // 8, np.int64
            )
        owners = self._owners[requests[:, REQUEST_SEAT]]
        owners[requests[:, REQUEST_KIND] >= FAULT] = _HERE
        for owner in sorted(set(owners.tolist()) - {_HERE}):
            count, size, opens = _pack_batch(requests, views, owners, owner, self._rows, self._batch)
            batch, rows = self._batch.data.cast("B")[:size], self._rows[:count]
            try:
                answers[rows] = self._process(owner).ask(batch, count, self._seats.failures)
            except Breached as breach:
                answers[rows] = FAILED
                self._note_breach(owner, str(breach), requests[rows, REQUEST_SEAT].tolist())
            if opens:
                self._openings.setdefault(owner, []).append((bytes(batch), count))
        return np.flatnonzero(owners == _HERE)

    def close(self) -> None:
        for owner in list(self._processes):
            self._end(owner)

    def _process(self, owner: int) -> BotProcess:
        """A process that replaces an ended one has new bots, which are given `begin` again."""
        if owner not in self._processes:
            (player, copy), seats = self._held[owner]
            setup, job = self._setup, self._job
            assert setup.sandbox is not None
            kit = setup.kits[job.players[player].kit]
            assignment = Assignment(
                source_of(kit.bot),
                kit.name,
                dict(job.players[player].genes),
                dict(kit.settings),
                {seat: self._seats.stream_at(seat) for seat in seats},
                derive(setup.seed, job.stage, "globals", job.first_sitting, player, copy),
            )
            process = self._processes[owner] = BotProcess(setup.game, setup.sandbox)
            process.load(assignment)
            for batch, count in self._openings.get(owner, ()):
                process.ask(memoryview(batch), count, {})
        return self._processes[owner]

    def _note_breach(self, owner: int, reason: str, seats: list[int]) -> None:
        self._end(owner)
        self._seats.failures.update(dict.fromkeys(seats, Failure(reason)))
        sitting = self._job.first_sitting + seats[0] // MAX_SEATS
        self._played.breaches.append(Breach(self._held[owner][0][0], sitting, reason))

    def _end(self, owner: int) -> None:
        process = self._processes.pop(owner)
        (player, _), seats = self._held[owner]
        if printed := process.end():
            self._played.printed.setdefault(player, printed)
        outcome = self._played.outcomes[divmod(seats[0], MAX_SEATS)]
        outcome["timed"] += process.requests
        outcome["timed_nanoseconds"] += int(process.busy_seconds * 1e9)


@kernel
def _pack_batch(
    requests: Array, views: Array, owners: Array, owner: int, rows: Array, batch: Array
) -> tuple[int, int, bool]:
    """Copies one process's requests, and no other's. Returns their count, size, and whether any begins."""
    count, opens = 0, False
    for row in range(len(requests)):
        if owners[row] == owner:
            rows[count] = row
            count += 1
    header = 8 * BATCH_HEADER_WORDS
    end = 8 * REQUEST_WORDS * count
    for place in range(count):
        request = requests[rows[place]]
        size = request[VIEW_END] - request[VIEW_START]
        copy_bytes(batch.ctypes.data + header + end, views.ctypes.data + request[VIEW_START], size)
        packed = batch[BATCH_HEADER_WORDS + REQUEST_WORDS * place :]
        packed[REQUEST_KIND], packed[REQUEST_SEAT] = request[REQUEST_KIND], request[REQUEST_SEAT]
        packed[VIEW_START], packed[VIEW_END] = end, end + size
        end += size
        opens |= request[REQUEST_KIND] == BEGIN
    batch[0], batch[1] = count, end
    return count, header + end, opens
