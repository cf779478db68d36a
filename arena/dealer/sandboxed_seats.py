"""Sends each sandboxed seat's requests to the process that holds it, for one job."""

import numpy as np

from arena.cards.streams import derive
from arena.compiling.kernel import Array
from arena.dealer.batches import new_queue
from arena.dealer.jobs import Breach, Job, Played, Setup
from arena.dealer.layout import HERE
from arena.dealer.python_seats import PythonSeats
from arena.dealer.sub_jobs import ProcessKey, SeatProcesses
from arena.games.actions import FAILED
from arena.games.table import MAX_SEATS
from arena.hosts.python import Failure
from arena.hosts.requests import REQUEST_KIND, REQUEST_SEAT, buffer_size
from arena.hosts.sandbox.machine_code import forget_machine_code, machine_code_of
from arena.hosts.sandbox.messages import Assignment, MachineCode
from arena.hosts.sandbox.pinning import SharedCore
from arena.hosts.sandbox.process import BotProcess, Breached, Stuck, read_failures
from arena.hosts.sandbox.proxy import source_of
from arena.hosts.sandbox.request_buffer import RequestBuffer, SavedBatch
from arena.players.methods import BEGIN

CAUSE_UNKNOWN = (
    "Several requests were waiting, and all are lost. Any of them, in any method, may be the cause."
)
LOST_WITH_ANOTHER = Failure("was waiting when its process was ended")
"""Such a fault is counted, but not kept, since its spot says nothing of the cause."""


class SandboxedSeats:
    """Each of its processes has a queue, numbered from the one after this process's."""

    def __init__(self, setup: Setup, job: Job, seats: PythonSeats, played: Played) -> None:
        self._setup, self._job, self._seats, self._played = setup, job, seats, played
        held: dict[ProcessKey, list[int]] = {}
        queues = SeatProcesses(setup, job)
        for place in range(len(job.lineups)):
            for seat, queue in queues.seat(place).items():
                held.setdefault(queue, []).append(place * MAX_SEATS + seat)
        self._held = dict(enumerate(held.items(), HERE + 1))
        view = setup.ruleset.game.table["spot"]
        self._buffers = {
            queue: RequestBuffer(buffer_size(len(own), view)) for queue, (_, own) in self._held.items()
        }
        self._processes: dict[int, BotProcess] = {}
        self._openings: dict[int, list[SavedBatch]] = {queue: [] for queue in self._held}
        self._restarts = dict.fromkeys(self._held, 0)
        self._core: SharedCore | None = None

    def take_seats(self, sittings: Array) -> list[Array]:
        """Marks each seat with its queue, and returns the queues."""
        queues = []
        for queue, (_, seats) in self._held.items():
            sittings["seats"]["queue"][np.divmod(seats, MAX_SEATS)] = queue
            queues.append(new_queue(self._buffers[queue].content, len(seats)))
        return queues

    def link_of(self, queue: int) -> int:
        """Its address, or 0 while the queue has no process."""
        return self._processes[queue].link.address if queue in self._processes else 0

    def ask(self, queue: int, requests: Array) -> Array | int:
        """For a batch that compiled code has left, or only begun. It is already in the queue's buffer."""
        try:
            process = self._processes.get(queue) or self._start(queue, requests)
            if BEGIN in requests[:, REQUEST_KIND].tolist():
                self._openings[queue].append(self._buffers[queue].save(requests))
            answers, words = process.ask(requests)
        except Breached as breach:
            self._end(queue)
            self._note_breach(
                queue, self._with_line(breach, queue, requests), requests[:, REQUEST_SEAT].tolist()
            )
            return FAILED
        if words:
            self._seats.failures.update(read_failures(words, requests[:, REQUEST_SEAT].tolist()))
        return answers

    def close(self) -> None:
        if self._core:
            self._core.release()
        for queue in list(self._processes):
            self._end(queue)
        for buffer in self._buffers.values():
            buffer.close()

    def _start(self, queue: int, requests: Array, as_python: bool = False) -> BotProcess:
        """A process that replaces an ended one has new bots, which are given `begin` again.

        They get new random numbers too, or else a crash by chance would come round again.
        """
        (player, copy), seats = self._held[queue]
        setup, job = self._setup, self._job
        assert setup.sandbox is not None
        spec = setup.specs[job.players[player].spec]
        rules = setup.ruleset.as_json
        process = self._processes[queue] = BotProcess(setup.game, setup.sandbox, rules)
        buffer = self._buffers[queue]
        self._core = self._core or SharedCore()
        self._core.admit(process.pid)
        streams = {seat: self._seats.stream_at(seat) for seat in seats}
        globals_seed = derive(setup.seed, job.stage, "globals", job.first_sitting, player, copy)
        if restarts := self._restarts[queue]:
            streams = {seat: derive(stream, restarts) % 2**63 for seat, stream in streams.items()}
            globals_seed = derive(globals_seed, restarts)
        genes, settings = dict(job.players[player].genes), dict(spec.settings)
        code = MachineCode() if as_python else machine_code_of(spec, setup.game, setup.sandbox, rules)
        process.load(
            Assignment(
                source_of(spec.bot), spec.name, genes, settings, streams, globals_seed, buffer.path, code
            )
        )
        if process.has_stale_code:
            forget_machine_code(spec)
        if openings := self._openings[queue]:
            waiting = buffer.save(requests)
            try:
                for opening in openings:
                    buffer.restore(opening)
                    process.ask(opening.requests)
            finally:
                buffer.restore(waiting)
        return process

    def _with_line(self, breach: Breached, queue: int, requests: Array) -> Breached:
        """Machine code has no stack. So a batch that is stuck there is put to the bot again, as Python."""
        spec, limits = self._seats.spec_at(self._held[queue][1][0]), self._setup.sandbox
        if not (isinstance(breach, Stuck) and breach.line is None and limits):
            return breach
        if machine_code_of(spec, self._setup.game, limits, self._setup.ruleset.as_json).code:
            try:
                self._start(queue, requests, as_python=True).ask(requests)
            except Breached as again:
                if isinstance(again, Stuck) and again.line:
                    return Stuck(str(breach), again.seat, again.line)
            finally:
                if process := self._processes.pop(queue, None):
                    process.end()
        return breach

    def _note_breach(self, queue: int, breach: Breached, seats: list[int]) -> None:
        self._restarts[queue] += 1
        reason, is_known = str(breach), breach.seat in seats or len(seats) == 1
        seat = next((each for each in seats if each == breach.seat), seats[0])
        self._seats.failures.update(dict.fromkeys(seats, LOST_WITH_ANOTHER))
        self._seats.failures[seat] = Failure(reason, "" if is_known else CAUSE_UNKNOWN)
        sitting = self._job.first_sitting + seat // MAX_SEATS
        self._played.breaches.append(Breach(self._held[queue][0][0], sitting, reason))

    def _end(self, queue: int) -> None:
        process = self._processes.pop(queue)
        (player, _), seats = self._held[queue]
        if printed := process.end():
            self._played.printed.setdefault(player, printed)
        outcome = self._played.outcomes[divmod(seats[0], MAX_SEATS)]
        outcome["timed"] += process.requests
        outcome["timed_nanoseconds"] += int(process.busy_seconds * 1e9)
