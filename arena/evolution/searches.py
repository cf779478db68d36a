"""Schemes that draw the whole pool afresh around a centre: CMA-ES, and a plain evolution strategy."""

from abc import abstractmethod
from typing import ClassVar

import numpy as np

from arena.config.section import KeyProblem
from arena.evolution.bounded_cma import MAX_LENGTH, BoundedCma
from arena.evolution.config import EvolutionConfig
from arena.evolution.generations import ScoredScheme
from arena.evolution.genome import Genome
from arena.evolution.mirrored_es import MirroredEs
from arena.evolution.pool import Pool
from arena.runs.plan import Plan
from arena.runs.storage.database import Database


class _Search(ScoredScheme):
    """The first place holds the search's centre, which averages out the noise; the rest, its samples."""

    judged_by_leader = True
    _name: ClassVar[str]
    _lists_samples: ClassVar[bool]

    def __init__(self, plan: Plan[EvolutionConfig], pool: Pool) -> None:
        super().__init__(plan, pool)
        first, *others = pool.genomes.values()
        with plan.document.blaming("evolution"):
            if any(genome.spec != first.spec for genome in others) or len(others) < 4:
                raise KeyProblem(
                    "scheme", f"{self._name} evolves one entry of the pool, with a count of 5 or more"
                )
            self._search = self._new_search(first, (self.evolution.sigma or 0) / 100, len(others))

    @abstractmethod
    def _new_search(self, start: Genome, sigma: float, count: int) -> BoundedCma | MirroredEs: ...

    def _best_guess(self) -> Genome:
        return next(iter(self.pool.genomes.values()))

    def _breed(self, evening: int) -> None:
        pool, (first, *places), centre = self.pool, self.pool.genomes, self._best_guess()
        if evening > 1:
            self._search.learn(self._fitnesses[1:])
            centre = pool.newborn(self._search.centre, centre.spec, (centre.number,), evening)
            pool.admit(first, centre)
        for place, sample in zip(places, self._search.propose(), strict=True):
            pool.admit(
                place, pool.newborn(sample, centre.spec, (centre.number,), evening), self._lists_samples
            )

    def save(self, database: Database) -> None:
        super().save(database)
        database.put_arrays("search", self._search.state())

    def restore(self, database: Database) -> None:
        super().restore(database)
        if saved := database.get_arrays("search"):
            self._search.restore(saved)


class CmaEs(_Search):
    """Learns how far to look in each direction."""

    _name, _lists_samples = "CMA-ES", True

    def _new_search(self, start: Genome, sigma: float, count: int) -> BoundedCma:
        if len(start) > MAX_LENGTH:
            raise KeyProblem(
                "scheme",
                f"CMA-ES takes up to {MAX_LENGTH:,} values, and these genes have {len(start):,}. "
                "Use the scheme es",
            )
        return BoundedCma(start, sigma, count)


class Es(_Search):
    """Takes many small steps. Its samples are only probes, and too many to list among the genomes."""

    _name, _lists_samples = "es", False

    def _new_search(self, start: Genome, sigma: float, count: int) -> MirroredEs:
        step = (self.evolution.step or 0) / 100
        return MirroredEs(start, sigma, step, count, self.pool.species[start.spec].spacings)

    def _exploited(self) -> Genome:
        """The middle of this evening's samples, since the centre lags behind what is being mended."""
        _, *samples = self.pool.genomes.values()
        return Genome(np.mean(samples, axis=0).tolist(), self.leader.spec, 0)

    def contenders(self) -> list[int]:
        return [next(iter(self.pool.genomes))]
