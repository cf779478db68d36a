"""Who sits with whom. A round is one pass of a schedule; rounds are alike and independent."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from arena.cards.streams import Seed, derive_key, draw_samples
from arena.compiling.kernel import Array
from arena.config.section import KeyProblem
from arena.errors import ArenaError

FULL_SITTING = 1000
ENOUGH_ROUNDS = 40
"""For an interval to be about as narrow as the play allows."""
USUAL_JOB, COMPILED_JOB = 64_000, 256_000
"""In hands. Handing a job out and adding it up costs as much as some thousands of compiled hands."""
_SHORT_SITTING = 50
_SHORT_HEADS_UP_SITTING = 20  # Nash averaging needs every pair to meet, which is worth shorter sittings


@dataclass(frozen=True)
class Schedule:
    """The line-ups of each round: a round robin, balanced random tables or a gauntlet."""

    kind: str
    players: Sequence[int]
    """In a gauntlet, the first is the challenger."""
    seats: int

    @cached_property
    def tables(self) -> int:
        """How many line-ups a round has. Each is played once in every rotation of its seats."""
        if self.kind == "round-robin":
            return math.comb(len(self.players), self.seats)
        challengers = int(self.kind == "gauntlet")
        field = len(self.players) - challengers
        return field // math.gcd(field, self.seats - challengers)

    @property
    def sittings(self) -> int:
        return self.tables * self.seats

    def lineups(self, key: Array, number: int) -> Array:
        """The numbered round's line-ups, each in a fresh order, so that neighbours change."""
        if self.kind == "round-robin":
            lineups = self._all_combinations
        elif self.kind == "gauntlet":
            field = _deal_round(np.array(self.players[1:]), self.tables, self.seats - 1, key, number)
            lineups = np.column_stack([np.full(self.tables, self.players[0]), field])
        else:
            lineups = _deal_round(np.array(self.players), self.tables, self.seats, key, number)
        if self.seats <= 2:
            return lineups
        orders = np.zeros_like(lineups)
        draw_samples(key, 2 * number + 1, np.arange(self.seats), orders)
        return np.take_along_axis(lineups, orders, axis=1)

    def lineups_of(self, key: Array, numbers: range) -> Array:
        if self.kind == "round-robin" and self.seats <= 2:  # whose rounds are all the same
            return np.tile(self._all_combinations, (len(numbers), 1))
        return np.concatenate([self.lineups(key, number) for number in numbers])

    @cached_property
    def _all_combinations(self) -> Array:
        return np.array(list(combinations(self.players, self.seats)))


def _deal_round(players: Array, tables: int, seats: int, key: Array, number: int) -> Array:
    """Goes round and round a shuffled circle of the players, until all have sat equally often."""
    circle = np.zeros((1, len(players)), np.int64)
    draw_samples(key, 2 * number, players, circle)
    return np.resize(circle, (tables, seats))


def choose_schedule(
    kind: str, players: Sequence[int], seats: int, hands: int, sitting: int | None
) -> Schedule:
    if kind == "gauntlet":
        return Schedule(kind, players, seats)
    everyone = Schedule("round-robin", players, seats)
    shortest = _SHORT_SITTING if seats > 2 else _SHORT_HEADS_UP_SITTING
    affordable = everyone.sittings * ENOUGH_ROUNDS * (sitting or shortest) <= hands
    manageable = everyone.sittings <= 1_000_000
    if kind == "round-robin" and not manageable:
        raise KeyProblem(
            "tournament.schedule", f"a round robin would need {everyone.tables:,} tables; use balanced"
        )
    wanted = kind == "round-robin" or (kind != "balanced" and (affordable or everyone.tables == 1))
    return everyone if wanted and everyone.tables and manageable else Schedule("balanced", players, seats)


@dataclass(frozen=True)
class Timetable:
    """A schedule with its deals and its length: all that decides which sittings are played."""

    schedule: Schedule
    hands: int
    """In each sitting."""
    rounds: int
    duplicate: bool
    common_deals: bool
    """Whether all the tables of a round get the same deals."""
    batch: int = 0
    """How many sittings the bots would best be served at once, where that is more than usual."""
    hands_a_job: int = USUAL_JOB
    sittings_a_job: int = 0
    """If given, it holds in place of those two."""

    @property
    def hands_a_round(self) -> int:
        return self.schedule.sittings * self.hands

    def batches(self, seed: Seed, stage: str, first_round: int) -> Iterator[tuple[int, Array, Array]]:
        """The number of its first sitting, the line-ups and the deals of each job, from a round on."""
        key = derive_key(seed, stage, "seating")
        seats, per_round = self.schedule.seats, self.schedule.sittings
        rotations = (np.arange(seats)[:, None] + np.arange(seats)) % seats
        rounds_a_step = max(self._job_size // per_round, 1)
        for start in range(first_round, self.rounds, rounds_a_step):
            numbers = range(start, min(start + rounds_a_step, self.rounds))
            lineups = self.schedule.lineups_of(key, numbers)
            lineups = np.ascontiguousarray(lineups[:, rotations].reshape(-1, seats))
            sittings = start * per_round + np.arange(len(lineups))
            sharing = per_round if self.common_deals else seats if self.duplicate else 1
            for part in np.array_split(np.arange(len(lineups)), math.ceil(len(lineups) / self._job_size)):
                yield int(sittings[part[0]]), lineups[part], sittings[part] // sharing

    @property
    def _job_size(self) -> int:
        """Large enough to serve Python bots in batches, and small enough to share among workers."""
        ample = min(max(self.hands_a_job // self.hands, 32), 256)
        sittings = self.rounds * self.schedule.sittings
        return self.sittings_a_job or max(min(ample, sittings // 8), min(self.batch, -(-sittings // 2)), 16)


class TooFewHands(ArenaError):
    """The budget doesn't cover one round. The caller adds which key of the config gave it."""


def fit_to_budget(
    schedule: Schedule, budget: int, sitting: int | None, wanted_rounds: int
) -> tuple[int, int]:
    """The hands in a sitting and the number of rounds, which together never exceed the budget."""
    each = budget // schedule.sittings
    if each < (sitting or 1):
        raise TooFewHands(
            f"{budget:,} are too few: a round of this schedule takes {schedule.sittings * (sitting or 1):,}",
        )
    if sitting is None:
        # Whole orbits, so that each seat has each position equally often.
        orbits = min(FULL_SITTING, each // wanted_rounds) // schedule.seats
        sitting = orbits * schedule.seats or 1
    return sitting, each // sitting
