"""Scores genomes against the same opponents, on the same deals, with the same random streams."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from arena.compiling.kernel import Array
from arena.dealer.jobs import MAX_SITTINGS, Job, Played
from arena.dealer.layout import OUTCOME
from arena.dealer.sittings import add_outcomes
from arena.players.spec import Player

PlayJobs = Callable[[Iterable[Job], Sequence[str]], Iterator[tuple[Job, Played]]]

_LEAST_BATCH = 8
_LEAST_JOBS = 8


def job_size(sittings: int) -> int:
    """Large enough to serve Python bots in batches, and small enough to share among workers."""
    return min(max(-(-sittings // _LEAST_JOBS), _LEAST_BATCH), MAX_SITTINGS)


def as_counts(records: Array) -> Array:
    """Records that hold only whole numbers, as a matrix that can be added to."""
    return records.view(np.int64).reshape(len(records), -1)


@dataclass
class Roster:
    players: list[Player]
    names: list[str]
    records: Array | None = None
    """Their public records, which play adds to. Without them everyone starts each sitting blank."""


@dataclass
class Scorer:
    play: PlayJobs
    seats: int
    hands: int
    record_share: float = 0
    counts: dict[str, int] = field(default_factory=lambda: dict.fromkeys(("hands", "decisions", "faults"), 0))
    """Of all that it has played."""

    def score(self, stage: str, roster: Roster, candidates: Sequence[int], tables: Array) -> Array:
        """Chips a hand, by candidate and table. A table lists opponents, and is played from every seat."""
        seats, shape = self.seats, (len(candidates), len(tables), self.seats)
        seated = np.empty((*shape[:2], seats), np.int64)
        seated[..., 0], seated[..., 1:] = np.array(candidates)[:, None], tables
        lineups = np.stack([np.roll(seated, seat, axis=2) for seat in range(seats)], axis=2).reshape(
            -1, seats
        )
        streams = np.arange(len(lineups)) % (len(tables) * seats)
        whole = Job(
            stage,
            0,
            lineups,
            streams // seats,
            self.hands,
            roster.players,
            roster.records,
            self.record_share,
            streams=streams,
        )
        step = job_size(len(lineups))
        jobs = (whole.part(start, start + step) for start in range(0, len(lineups), step))
        outcomes = np.concatenate([played.outcomes for _, played in self.play(jobs, roster.names)])
        self._count(roster, lineups, outcomes)
        own = outcomes[np.arange(len(lineups)), streams % seats].reshape(shape)
        return own["record"]["winnings"].sum(axis=2) / own["hands"].sum(axis=2)

    def _count(self, roster: Roster, lineups: Array, outcomes: Array) -> None:
        totals = np.zeros(len(roster.players), OUTCOME)
        add_outcomes(totals, lineups, outcomes)
        if roster.records is not None:
            as_counts(roster.records)[:] += as_counts(totals["record"].copy())
        self.counts["hands"] += int(totals["hands"].sum()) // self.seats
        self.counts["decisions"] += int(totals["record"]["decisions"].sum())
        self.counts["faults"] += int(totals["faults"].sum())
