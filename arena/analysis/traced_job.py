"""A job that has been dealt again, with what was noted of each seat's hands."""

from collections.abc import Generator, Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np

from arena.compiling.kernel import Array
from arena.dealer.jobs import Job, Played, Setup
from arena.errors import ArenaError
from arena.games.choices import Choices
from arena.games.tracking import NotedHands, Split
from arena.parallel.workers import Workers
from arena.progress import Advance

AGAINST = "against "
"""Before a name, it is the part of a bot's hands that had that opponent at the table."""


class TracedJob:
    """Its arrays have a row for each hand and seat."""

    def __init__(self, setup: Setup, job: Job, played: Played) -> None:
        game = setup.ruleset.game
        self.setup, self.job, self.played = setup, job, played
        self.tracker = game.tracker(game.view_type, setup.settings, setup.seats)

    @cached_property
    def hands(self) -> NotedHands:
        return NotedHands(self.played.notes, self.setup.seats)

    @cached_property
    def splits(self) -> list[Split]:
        return self.tracker.splits(self.hands)

    @cached_property
    def choices(self) -> Choices:
        return self.tracker.choices(self.hands)

    @cached_property
    def players(self) -> Array:
        return self.job.lineups[self.hands.ends["place"], self.hands.ends["seat"]]

    @cached_property
    def numbers(self) -> Array:
        ends = self.hands.ends
        return self.job.first_hand + ends["place"].astype(np.int64) * self.job.hands + ends["hand"]

    @cached_property
    def won(self) -> Array:
        """In the view's chips."""
        parts = self.setup.ruleset.parts_of_a_chip
        return self.hands.ends["code"] / parts if parts > 1 else self.hands.ends["code"]

    @cached_property
    def adjusted(self) -> Array:
        return self.hands.count(self.hands.decisions["adjusted"])

    def rows_of(self, numbers: range, bot: str | None) -> Array:
        """Which rows are of those hands, and of that bot or any that was dealt in."""
        is_wanted = np.array([bot in (None, name) for name in self.job.names])[self.players]
        in_range = (self.numbers >= numbers.start) & (self.numbers < numbers.stop)
        return is_wanted & in_range & self.hands.ends["dealt"]


def trace_jobs(workers: Workers, jobs: Iterable[Job], advance: Advance) -> Generator[TracedJob, None, None]:
    for job, played in workers.play(
        (replace(job, noted=True, silent=True, luck_samples=0, known_policies=()) for job in jobs), advance
    ):
        if played.stopped:
            breach = played.breaches[-1]
            raise ArenaError(f"The hands can't be dealt again: {job.names[breach.player]} {breach.reason}.")
        yield TracedJob(workers.dealer.setup, job, played)
