"""Cuts a job into smaller ones, where its sittings can't all be open at once."""

from collections import Counter
from collections.abc import Container, Iterator

from arena.dealer.jobs import Job, Setup
from arena.hosts.sandbox.proxy import SandboxedBotProxy
from arena.players.bot import Bot

ProcessKey = tuple[int, int]
"""A player, and which of its processes."""


class SeatProcesses:
    """Gives out seats to processes, so that none of them ever meets the same deals twice.

    That parts the rotations of a duplicate set, and two seats at one table.
    """

    def __init__(self, setup: Setup, job: Job) -> None:
        self._job = job
        self._sandboxed = [
            issubclass(setup.specs[player.spec].bot, SandboxedBotProxy) for player in job.players
        ]
        self._met: Counter[tuple[int, int]] = Counter()

    def seat(self, place: int) -> dict[int, ProcessKey]:
        """The process for each sandboxed seat of the sitting at this place in the job."""
        queues, deals = {}, int(self._job.deals[place])
        for seat, player in enumerate(self._job.lineups[place].tolist()):
            if self._sandboxed[player]:
                queues[seat] = player, self._met[player, deals]
                self._met[player, deals] += 1
        return queues


def sub_jobs(setup: Setup, job: Job, heavy: Container[type[Bot]]) -> Iterator[Job]:
    """The `heavy` bots take too much memory to have many instances."""
    bots = [setup.specs[player.spec].bot for player in job.players]
    alone = [bot._one_sitting_at_a_time or bot in heavy for bot in bots]
    most = setup.sandbox.processes if setup.sandbox else 0
    start, queues, alive, closed = 0, SeatProcesses(setup, job), set[ProcessKey](), False
    for place, lineup in enumerate(job.lineups.tolist()):
        alive |= set(queues.seat(place).values())
        needs_room = any(alone[player] for player in lineup)
        if place > start and (closed or needs_room or len(alive) > most):
            yield job.part(start, place)
            start, queues = place, SeatProcesses(setup, job)
            alive = set(queues.seat(place).values())
        closed = needs_room
    yield job.part(start, len(job.lineups))
