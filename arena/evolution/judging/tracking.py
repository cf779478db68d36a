"""Follows an evolution: its leader against a field that selection never sees, its genes, and snapshots."""

from itertools import islice

import numpy as np

from arena.evolution.genome import Genome, borrowed_random, seed_breeding
from arena.evolution.judging.snapshots import Snapshots
from arena.evolution.opponents import seat_opponents
from arena.evolution.outsiders import panel_or_unevolved
from arena.evolution.scheme import Scheme
from arena.evolution.scoring import Roster, Scorer
from arena.players.trees.declaration import Tree
from arena.ranking.intervals import ALPHA, interval, margin_of_mean
from arena.runs.session import Session
from arena.runs.storage.database import Database, Row
from arena.runs.storage.states import EvolutionState

_SHARE_OF_PLAY = 0.1
_FEWEST_TABLES, _MOST_TABLES = 20, 400


def _field_of(scheme: Scheme) -> Roster:
    pool = scheme.pool
    if pool.field:
        return Roster(
            [pool.players[place] for place in pool.field], [pool.names[place] for place in pool.field]
        )
    return panel_or_unevolved(scheme.plan, scheme.plan.players[next(iter(pool.genomes))].spec)


class ProgressTracker:
    """Scores leaders on fixed deals, so that only they differ. By default the field is the panel."""

    def __init__(self, scheme: Scheme) -> None:
        self._scheme = scheme
        self._waiting: list[tuple[int, Genome]] = []
        self._spreads: list[Row] = []
        self.leaders: dict[int, Genome] = {}
        """By evening, those added since this was made."""
        self.measured: list[Row] = []
        self._on_other_field = False
        """Whether those were stored by a release whose field was random genomes."""
        self.snapshots = Snapshots()
        hands = _SHARE_OF_PLAY * scheme.hands_each * (scheme.evolution.measure_every or 1)
        count = int(np.clip(hands / (scheme.seats * scheme.hands), _FEWEST_TABLES, _MOST_TABLES))
        with borrowed_random():
            seed_breeding(scheme.seed, -2)
            self._field = _field_of(scheme)
            field = range(1, len(self._field.players) + 1)
            self._tables = seat_opponents([field], count, scheme.seats - 1, alike=False)

    def add_leader(self, evening: int) -> None:
        """Queues it for `measure`, which can then wait until the evenings are over."""
        self._waiting.append((evening, self._scheme.leader))
        self.leaders[evening] = self._scheme.leader
        self._spreads += self._gene_spreads(evening)
        self.snapshots.take(evening, self._scheme)

    def measure(self, session: Session) -> None:
        scheme = self._scheme
        if self._on_other_field and self._waiting:  # one curve can't have two fields
            earlier = {each.evening: each.leader for each in self.snapshots.kept}
            self._waiting = sorted((earlier | dict(self._waiting)).items())
            self.measured, self._on_other_field = [], False
        scorer = Scorer(session, scheme.hands, warms_up=scheme.evolution.scores_with_records)
        for evening, leader in self._waiting:
            roster = Roster(
                [scheme.pool.player_of(leader), *self._field.players], ["the leader", *self._field.names]
            )
            (results,) = scorer.score("field", roster, [0], self._tables) * scheme.plan.unit.scale
            unseen = scorer.unseen(len(results) * scorer.seats * scorer.hands)
            half = margin_of_mean(results, unseen, ALPHA)
            self.measured.append(
                {"evening": evening, "leader": leader.number} | interval(results.mean(), half)
            )
        self._waiting = []

    def evenings_since_best(self) -> int:
        return self.measured[-1]["evening"] - max(self.measured, key=lambda row: row["mean"])["evening"]

    def save(self, database: Database) -> None:
        database.append("genes", self._spreads)
        self._spreads = []
        database.replace("progress", self.measured)
        self.snapshots.save(database)
        state = EvolutionState(database)
        state.unmeasured = [(evening, leader.saved()) for evening, leader in self._waiting]
        state.progress_on_panel = not (self._scheme.pool.field or self._on_other_field)

    def restore(self, database: Database) -> None:
        state = EvolutionState(database)
        self.snapshots.restore(database)
        self.measured = database.rows("progress")
        self._waiting = [(evening, Genome(*leader)) for evening, leader in state.unmeasured]
        self._on_other_field = not (self._scheme.pool.field or state.progress_on_panel)

    def _gene_spreads(self, evening: int) -> list[Row]:
        """The tenth, middle and ninetieth percentile of each value in the pool."""
        pool, rows = self._scheme.pool, []
        for spec in sorted({genome.spec for genome in pool.genomes.values()}):
            species = pool.species[spec]
            ordered = np.sort([each for each in pool.genomes.values() if each.spec == spec], axis=0)
            count = len(ordered)
            columns = iter(ordered[[count // 10, count // 2, -1 - count // 10]].T.tolist())
            for name, gene in species.genes.items():
                own = list(islice(columns, gene.size or 1))
                if isinstance(gene, Tree):  # its columns hold nodes, which have no median
                    continue
                labels = [name]
                if gene.shape:  # one line for all of an array's values
                    own = [np.percentile([middle for _, middle, _ in own], [10, 50, 90]).tolist()]
                elif gene.size:
                    labels = [f"{name}[{index}]" for index in range(gene.size)]
                for label, fractions in zip(labels, own, strict=True):
                    low, median, high = map(gene.number_at, fractions)
                    spread = {"low": low, "median": median, "high": high}
                    rows.append({"evening": evening, "bot": species.name, "gene": label, **spread})
        return rows
