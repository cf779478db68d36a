"""Ten Dyke's scheme: after each evening, a changed copy of the biggest winner replaces the biggest loser."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from deap import tools

from arena.cards.streams import derive_key, draw_samples
from arena.compiling.kernel import Array
from arena.dealer.jobs import Job
from arena.dealer.layout import OUTCOME
from arena.dealer.sittings import add_outcomes
from arena.evolution.config import EvolutionConfig
from arena.evolution.genome import seed_breeding
from arena.evolution.judging.trial import Trial
from arena.evolution.pool import Pool
from arena.evolution.scheme import STAGE, Scheme
from arena.evolution.scoring import Roster, as_counts, in_parts
from arena.hosts.requests import MAX_SITTINGS
from arena.progress import Advance
from arena.runs.plan import Plan
from arena.runs.session import Session
from arena.runs.storage.database import Row


class TenDyke(Scheme):
    """Seats the pool at random tables, and replaces one genome an evening."""

    def __init__(self, plan: Plan[EvolutionConfig], pool: Pool) -> None:
        super().__init__(plan, pool)
        self.hands_each = self.tables * self.hands
        self._seating_key = derive_key(self.seed, STAGE, "seating")
        self._trial_key = derive_key(self.seed, "trial", "seating")
        playing = sorted([*pool.genomes, *pool.fixed])
        # A pool smaller than a table fills it with separate copies of its players.
        self._seatable = np.tile(playing, -(-self.seats // len(playing)))
        self._record_share = plan.config.record_share(self.expected_hands)
        self._contenders = [_Contender(place) for place in pool.genomes]
        # Views of one array, taken once, since a compiled evening lasts no longer than a few NumPy calls.
        self._totals = totals = np.zeros(len(pool.players), OUTCOME)
        self._counts, self._records = as_counts(totals), as_counts(pool.records)
        self._gains, self._winnings = self._counts[:, : self._records.shape[1]], totals["record"]["winnings"]
        self._columns = totals["hands"], totals["record"]["decisions"], totals["faults"]

    def play(self, session: Session, evening: int, advance: Advance) -> Row:
        self._counts.fill(0)
        for job, played in session.play(self._jobs(session, evening), self.pool.names, advance):
            add_outcomes(self._totals, job.lineups, played.outcomes)
        if self.evolution.keeps_records:
            self._records += self._gains
        hands, decisions, faults = (sum(column.tolist()) for column in self._columns)
        counts = {"evening": evening, "hands": hands // self.seats, "decisions": decisions, "faults": faults}
        return counts | self._breed(evening)

    def trial(self) -> Trial:
        def draw(rounds: int) -> Array:
            tables = np.empty((rounds, self.seats), np.int64)
            draw_samples(self._trial_key, random.getrandbits(32), self._seatable.copy(), tables)
            return tables[:, 1:]

        against = "the house" if self.plan.game.against_house else self.pool.as_opponents(with_fixed=True)
        records = self.pool.records.copy() if self.evolution.scores_with_records else None
        return Trial(Roster(self.pool.players, self.pool.names, records), draw, against, self.plan.unit.name)

    def _jobs(self, session: Session, evening: int) -> Iterator[Job]:
        lineups = np.empty((self.tables, self.seats), np.int64)
        draw_samples(self._seating_key, evening, self._seatable.copy(), lineups)
        first, pool = (evening - 1) * self.tables, self.pool
        numbers = np.arange(first, first + self.tables)
        records = pool.records if self.evolution.keeps_records else None
        job = Job(STAGE, first, lineups, numbers, self.hands, pool.players, records, self._record_share)
        job.streams = numbers
        # How an evening is cut matters only to Python bots, so compiled ones in this process skip it.
        uncut = session.workers.in_process and not session.workers.dealer.needs_python
        return in_parts(job, MAX_SITTINGS if uncut else 0)

    def _breed(self, evening: int) -> Row:
        pool, winnings = self.pool, self._winnings.tolist()
        for each in self._contenders:
            each.total = winnings[each.place]
        (winner,) = tools.selBest(self._contenders, 1, fit_attr="total")
        loser = next(
            each for each in tools.selWorst(self._contenders, 2, fit_attr="total") if each is not winner
        )
        parent, replaced = pool.genomes[winner.place], pool.genomes[loser.place]
        self.leader, child = parent, pool.newborn(parent, parent.spec, (parent.number,), evening)
        seed_breeding(self.seed, evening)
        pool.mutate(child, self.operators["mutation"])
        pool.admit(loser.place, child)
        return {
            "winner": parent.number,
            "winner_total": winner.total,
            "loser": replaced.number,
            "loser_total": loser.total,
            "child": child.number,
        }


@dataclass(slots=True)
class _Contender:
    """A place in the pool with its evening's winnings, for DEAP's selection."""

    place: int
    total: int = 0
