"""Scores genomes against the same opponents, on the same deals, with the same random streams."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from arena.compiling.kernel import Array
from arena.dealer.jobs import Job, Played
from arena.dealer.layout import OUTCOME
from arena.dealer.sittings import add_outcomes
from arena.games.table import PUBLIC_RECORD
from arena.hosts.requests import MAX_SITTINGS
from arena.players.spec import Player
from arena.progress import Advance
from arena.ranking.intervals import unseen_error
from arena.runs.loop import RunLoop, no_progress

_LEAST_BATCH = 8
_LEAST_JOBS = 8


def in_parts(job: Job, size: int = 0) -> Iterator[Job]:
    """By default large enough to serve Python bots in batches, and small enough to share among workers."""
    count = len(job.lineups)
    size = size or min(max(-(-count // _LEAST_JOBS), _LEAST_BATCH), MAX_SITTINGS)
    return iter([job]) if size >= count else (job.part(at, at + size) for at in range(0, count, size))


def as_counts(records: Array) -> Array:
    """Records that hold only whole numbers, as a matrix that can be added to."""
    return records.view(np.int64).reshape(len(records), -1)


def chips_a_hand(outcomes: Array) -> Array:
    """Over the last axis, which is the seats."""
    return outcomes["record"]["winnings"].sum(axis=-1) / outcomes["hands"].sum(axis=-1)


class _Sums(NamedTuple):
    """All that a Scorer needs of a job. Outcomes are held as rows of words, which NumPy joins far faster."""

    own: Array
    """The candidate's outcome at each sitting."""
    players: Array
    totals: Array
    """Of each of those players."""


def _add_up(job: Job, played: Played) -> _Sums:
    assert job.streams is not None
    sittings, seats = job.lineups.shape
    words = played.outcomes.view(np.int64).reshape(sittings, seats, -1)
    totals = np.zeros(len(job.players), OUTCOME)
    add_outcomes(totals, job.lineups, played.outcomes)
    players = np.flatnonzero(np.bincount(job.lineups.ravel()))
    return _Sums(words[np.arange(sittings), job.streams % seats], players, as_counts(totals)[players])


@dataclass
class Roster:
    """The players that a Scorer's candidates and tables refer to by number."""

    players: list[Player]
    names: list[str]
    records: Array | None = None
    """Their public records, which play adds to. Without them everyone starts each sitting blank."""

    def blank_records(self) -> Array:
        return np.zeros(len(self.players), PUBLIC_RECORD)


@dataclass
class Scorer:
    """Plays candidates at given tables, in sittings of so many hands."""

    loop: RunLoop
    hands: int
    advance: Advance = no_progress
    record_share: float = 0
    counts: dict[str, int] = field(default_factory=lambda: dict.fromkeys(("hands", "decisions", "faults"), 0))
    """Of all that it has played."""
    warms_up: bool = False
    """Whether a roster with no records gets some, by first playing the same tables on other deals."""
    largest: int = 0
    """The most that a seat has won or lost in one of those hands."""

    @property
    def seats(self) -> int:
        return self.loop.plan.setup.seats

    def unseen(self, hands: int) -> float:
        """The `unseen_error` of a mean over so many hands, in the game's unit."""
        plan = self.loop.plan
        at_risk = max(self.largest, plan.game.most_at_risk(plan.setup.settings))
        return unseen_error(at_risk * plan.unit.scale, hands)

    def score(self, stage: str, roster: Roster, candidates: Sequence[int], tables: Array) -> Array:
        """Chips a hand, by candidate and table. A table lists opponents, and is played from every seat."""
        return chips_a_hand(self.outcomes(stage, roster, candidates, tables))

    def outcomes(self, stage: str, roster: Roster, candidates: Sequence[int], tables: Array) -> Array:
        """The candidates' own, by candidate, table and seat."""
        if self.warms_up and roster.records is None:
            roster = replace(roster, records=roster.blank_records())
            replace(self, advance=no_progress).outcomes(f"{stage} warm-up", roster, candidates, tables)
        seats, shape = self.seats, (len(candidates), len(tables), self.seats)
        seated = np.empty((*shape[:2], seats), np.int64)
        seated[..., 0], seated[..., 1:] = np.array(candidates)[:, None], tables
        rotations = [np.roll(seated, seat, axis=2) for seat in range(seats)]
        lineups = np.stack(rotations, axis=2).reshape(-1, seats)
        streams = np.arange(len(lineups)) % (len(tables) * seats)
        job = Job(stage, 0, lineups, streams // seats, self.hands, roster.players, roster.records)
        job.record_share, job.streams, job.add_up = self.record_share, streams, _add_up
        parts = self.loop.play(in_parts(job), roster.names, self.advance)
        sums = [played.sums or _add_up(part, played) for part, played in parts]
        self._count(roster, sums)
        return np.concatenate([each.own for each in sums]).view(OUTCOME).reshape(shape)

    def _count(self, roster: Roster, sums: list[_Sums]) -> None:
        players = np.concatenate([each.players for each in sums])
        by_part = np.concatenate([each.totals for each in sums]).view(OUTCOME)
        totals = np.zeros(len(roster.players), OUTCOME)
        add_outcomes(totals, players[:, None], by_part)
        if roster.records is not None:
            as_counts(roster.records)[:] += as_counts(totals["record"].copy())
        self.counts["hands"] += int(totals["hands"].sum()) // self.seats
        self.counts["decisions"] += int(totals["record"]["decisions"].sum())
        self.largest = max(self.largest, int(totals["largest"].max()))
        self.counts["faults"] += int(totals["faults"].sum())
