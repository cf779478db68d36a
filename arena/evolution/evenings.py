"""Ten Dyke's scheme: after each evening, a changed copy of the biggest winner replaces the biggest loser."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from deap import tools

from arena.cards.streams import derive_key, draw_samples
from arena.dealer.jobs import MAX_SITTINGS, Job
from arena.dealer.layout import OUTCOME
from arena.dealer.sittings import add_outcomes
from arena.evolution.config import EvolutionConfig
from arena.evolution.genome import seed_breeding
from arena.evolution.pool import Pool
from arena.evolution.scheme import STAGE, Scheme
from arena.evolution.scoring import Roster, Scorer, as_counts, in_parts
from arena.progress import Advance, progress
from arena.ranking.competition import Competition
from arena.ranking.config import MAX_ENTRANTS
from arena.ranking.playing import play_competition
from arena.runs.plan import Plan, distinct
from arena.runs.session import Session
from arena.runs.storage.database import Row

_SHORTLIST, _SHORTLIST_TABLES = 100, 8


class TenDyke(Scheme):
    """Seats the pool at random tables, and replaces one genome an evening."""

    def __init__(self, plan: Plan[EvolutionConfig], pool: Pool) -> None:
        super().__init__(plan, pool)
        self.hands_each = self.tables * self.hands
        self._seating_key = derive_key(self.seed, STAGE, "seating")
        self._playing = sorted([*pool.genomes, *pool.fixed])
        # A pool smaller than a table fills it with separate copies of its players.
        self._seatable = np.tile(self._playing, -(-self.seats // len(self._playing)))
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
        self._records += self._gains
        hands, decisions, faults = (sum(column.tolist()) for column in self._columns)
        counts = {"evening": evening, "hands": hands // self.seats, "decisions": decisions, "faults": faults}
        return counts | self._breed(evening)

    def choose_champion(self, session: Session, hands: int) -> int:
        names = distinct(self.pool.names)
        trial = Competition(self.plan, self.pool.players, "trial", hands, self._contestants(session, hands))
        places = {names[place]: place for place in self.pool.genomes}
        standings = play_competition(session, trial, names, "Choosing a champion", highlights=False)
        return next(places[row["name"]] for row in standings.leaderboard if row["name"] in places)

    def _contestants(self, session: Session, hands: int) -> list[int]:
        """Of a pool too large for a tournament, those who do best on the same deals and opponents."""
        if len(self._playing) <= MAX_ENTRANTS:
            return self._playing
        pool, places = self.pool, list(self.pool.genomes)
        a_table = len(places) * self.seats * self.hands
        tables = np.empty((max(hands // a_table, _SHORTLIST_TABLES), self.seats), np.int64)
        draw_samples(self._seating_key, 0, self._seatable.copy(), tables)
        with progress("Drawing up a shortlist", len(tables) * a_table) as advance:
            scorer = Scorer(session, self.hands, advance)
            results = scorer.score("shortlist", Roster(pool.players, pool.names), places, tables[:, 1:])
        room = min(_SHORTLIST, MAX_ENTRANTS - len(pool.fixed))
        best = np.argsort(-results.mean(axis=1), kind="stable")[:room]
        return sorted([*(places[each] for each in best), *pool.fixed])

    def _jobs(self, session: Session, evening: int) -> Iterator[Job]:
        lineups = np.empty((self.tables, self.seats), np.int64)
        draw_samples(self._seating_key, evening, self._seatable.copy(), lineups)
        first, pool = (evening - 1) * self.tables, self.pool
        numbers = np.arange(first, first + self.tables)
        job = Job(STAGE, first, lineups, numbers, self.hands, pool.players, pool.records, self._record_share)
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
