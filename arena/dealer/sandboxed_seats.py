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
from arena.sandbox.messages import REQUEST_WORDS, Assignment
from arena.sandbox.pinning import SharedCore
from arena.sandbox.process import BotProcess, Breached, read_failures
from arena.sandbox.stand_in import source_of
from arena.sandbox.tray import Tray

_HERE = -1


class SandboxedSeats:
    def __init__(self, setup: Setup, job: Job, seats: PythonSeats, played: Played, view_size: int) -> None:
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
        self._trays: dict[int, Tray] = {}
        self._openings: dict[int, list[tuple[Array, int]]] = {}
        self._core: SharedCore | None = None
        self._view_size = view_size
        # For each process, and last for this one: how many requests are its, and their rows.
        self._counts = np.zeros(len(self._held) + 1, np.int64)
        self._rows = np.zeros((len(self._held) + 1, len(job.lineups)), np.int64)

    def answer(self, requests: Array, views: Array, answers: Array) -> Array:
        """Returns the rows that are for this process. Bots are asked in turn, so none waits on another."""
        _sort_requests(requests, self._owners, self._counts, self._rows)
        *counts, left = self._counts.tolist()
        for owner, count in enumerate(counts):
            if count:
                rows = self._rows[owner, :count]
                answers[rows] = self._ask(owner, requests, rows, views)
        return self._rows[_HERE, :left]

    def _ask(self, owner: int, requests: Array, rows: Array, views: Array) -> Array | int:
        try:
            process = self._processes.get(owner) or self._start(owner)
            tray = self._trays[owner].words
            if opening_words := _pack_batch(requests, rows, views, tray):
                self._openings.setdefault(owner, []).append((tray[:opening_words].copy(), len(rows)))
            answers, words = process.ask(len(rows))
        except Breached as breach:
            self._note_breach(owner, str(breach), requests[rows, REQUEST_SEAT].tolist())
            return FAILED
        if words:
            self._seats.failures.update(read_failures(words, requests[rows, REQUEST_SEAT].tolist()))
        return answers

    def close(self) -> None:
        if self._core:
            self._core.release()
        for owner in list(self._processes):
            self._end(owner)

    def _start(self, owner: int) -> BotProcess:
        """A process that replaces an ended one has new bots, which are given `begin` again."""
        (player, copy), seats = self._held[owner]
        setup, job = self._setup, self._job
        assert setup.sandbox is not None
        kit = setup.kits[job.players[player].kit]
        process = self._processes[owner] = BotProcess(setup.game, setup.sandbox)
        tray = self._trays[owner] = Tray(len(seats) * (8 * REQUEST_WORDS + self._view_size))
        self._core = self._core or SharedCore()
        self._core.admit(process.pid)
        streams = {seat: self._seats.stream_at(seat) for seat in seats}
        globals_seed = derive(setup.seed, job.stage, "globals", job.first_sitting, player, copy)
        genes, settings = dict(job.players[player].genes), dict(kit.settings)
        process.load(
            Assignment(source_of(kit.bot), kit.name, genes, settings, streams, globals_seed, tray.path)
        )
        for batch, count in self._openings.get(owner, ()):
            tray.words[: len(batch)] = batch
            process.ask(count)
        return process

    def _note_breach(self, owner: int, reason: str, seats: list[int]) -> None:
        self._end(owner)
        self._seats.failures.update(dict.fromkeys(seats, Failure(reason)))
        sitting = self._job.first_sitting + seats[0] // MAX_SEATS
        self._played.breaches.append(Breach(self._held[owner][0][0], sitting, reason))

    def _end(self, owner: int) -> None:
        process = self._processes.pop(owner)
        self._trays.pop(owner).close()
        (player, _), seats = self._held[owner]
        if printed := process.end():
            self._played.printed.setdefault(player, printed)
        outcome = self._played.outcomes[divmod(seats[0], MAX_SEATS)]
        outcome["timed"] += process.requests
        outcome["timed_nanoseconds"] += int(process.busy_seconds * 1e9)


@kernel
def _sort_requests(requests: Array, owners: Array, counts: Array, rows: Array) -> None:
    counts[:] = 0
    for row in range(len(requests)):
        owner = owners[requests[row, REQUEST_SEAT]] if requests[row, REQUEST_KIND] < FAULT else _HERE
        rows[owner, counts[owner]] = row
        counts[owner] += 1


@kernel
def _pack_batch(requests: Array, rows: Array, views: Array, tray: Array) -> int:
    """Copies these requests and their views, and no others. Returns the words used if any is a `begin`."""
    end, opens = 8 * REQUEST_WORDS * len(rows), False
    for place in range(len(rows)):
        request, packed = requests[rows[place]], tray[REQUEST_WORDS * place :]
        size = request[VIEW_END] - request[VIEW_START]
        copy_bytes(tray.ctypes.data + end, views.ctypes.data + request[VIEW_START], size)
        packed[REQUEST_KIND], packed[REQUEST_SEAT] = request[REQUEST_KIND], request[REQUEST_SEAT]
        packed[VIEW_START], packed[VIEW_END] = end, end + size
        end += size
        opens |= request[REQUEST_KIND] == BEGIN
    return (end + 7) // 8 if opens else 0
