"""Ten Dyke's scheme: after each evening, a changed copy of the biggest winner replaces the biggest loser."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from deap import tools

from arena.cards.streams import derive_key, draw_samples
from arena.compiling.kernel import Array
from arena.dealer.jobs import MAX_SITTINGS, Job
from arena.dealer.layout import OUTCOME
from arena.dealer.sittings import add_outcomes
from arena.evolution.config import EvolutionConfig
from arena.evolution.genome import seed_breeding
from arena.evolution.pool import Pool
from arena.ranking.session import Session
from arena.storage.database import Row

STAGE = "evolution"
SITTING_HANDS = 21
_LEAST_BATCH = 8
_JOBS_AN_EVENING = 8


class Evenings:
    def __init__(self, session: Session, pool: Pool) -> None:
        self._session, self._pool = session, pool
        self._config: EvolutionConfig = session.plan.config
        self._seed = session.plan.setup.seed
        self._seating_key = derive_key(self._seed, STAGE, "seating")
        self._seats, self._tables = session.plan.setup.seats, self._config.tables.per_evening
        self._hands = self._config.tables.hands or SITTING_HANDS
        # A pool smaller than a table fills it with separate copies of its players.
        self._seatable = np.resize(
            np.arange(len(pool.players)), -(-self._seats // len(pool.players)) * len(pool.players)
        )
        self._totals = np.zeros(len(pool.players), OUTCOME)
        self._winnings = self._totals["record"]["winnings"]
        self._counts = self._totals.view(np.int64).reshape(len(self._totals), -1)
        self.hands_each = self._tables * self._hands
        self._record_share = self._config.record_share(self.hands_each * self._config.evolution.evenings)

    def play(self, evening: int, on_hands: Callable[[int], None]) -> Row:
        """Plays and breeds one evening, numbered from 1, and returns its line of the history."""
        pool = self._pool
        self._counts[:] = 0
        for job, played in self._session.workers.play(self._jobs(evening), on_hands):
            add_outcomes(self._totals, job.lineups, played.outcomes)
            self._session.note(job, played, pool.names)
        records = pool.records.view(np.int64).reshape(len(pool.records), -1)
        records += self._counts[:, : records.shape[1]]
        return self._breed(evening)

    def _jobs(self, evening: int) -> Iterator[Job]:
        lineups = np.empty((self._tables, self._seats), np.int64)
        draw_samples(self._seating_key, evening, self._seatable.copy(), lineups)
        first, step, pool = (evening - 1) * self._tables, self._job_size(), self._pool
        for start in range(0, self._tables, step):
            part = lineups[start : start + step]
            numbers: Array = np.arange(first + start, first + start + len(part))
            yield Job(
                STAGE,
                first + start,
                part,
                numbers,
                self._hands,
                pool.players,
                pool.records,
                self._record_share,
            )

    def _job_size(self) -> int:
        """How an evening is cut matters only to Python bots, so compiled ones in this process skip it."""
        workers = self._session.workers
        if workers.in_process and not workers.dealer.needs_python:
            return MAX_SITTINGS
        return min(max(self._tables // _JOBS_AN_EVENING, _LEAST_BATCH), MAX_SITTINGS)

    def _breed(self, evening: int) -> Row:
        pool, winnings = self._pool, self._winnings.tolist()
        contenders = [_Contender(place, winnings[place]) for place in pool.genomes]
        (winner,) = tools.selBest(contenders, 1, fit_attr="total")
        (loser,) = tools.selWorst([each for each in contenders if each is not winner], 1, fit_attr="total")
        parent, replaced = pool.genomes[winner.place], pool.genomes[loser.place]
        child = pool.newborn(parent, parent.kit, (parent.number,), evening)
        seed_breeding(self._seed, evening)
        pool.species[child.kit].mutate(child, self._config.evolution.sigma / 100)
        pool.admit(loser.place, child)
        return {
            "evening": evening,
            "hands": int(self._totals["hands"].sum()) // self._seats,
            "decisions": int(self._totals["record"]["decisions"].sum()),
            "faults": int(self._totals["faults"].sum()),
            "winner": parent.number,
            "winner_total": winner.total,
            "loser": replaced.number,
            "loser_total": loser.total,
            "child": child.number,
        }


class _Contender(NamedTuple):
    place: int
    total: int
