"""Schemes that rescore everyone each evening, on common deals, and the generational algorithm."""

import random
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from deap import tools

from arena.compiling.kernel import Array
from arena.config.section import KeyProblem
from arena.errors import ArenaError
from arena.evolution.config import EXPLOITERS, FIXED, STYLES, EvolutionConfig
from arena.evolution.fitness import Context, one_number
from arena.evolution.genome import Genome, seed_breeding
from arena.evolution.judging.trial import Trial
from arena.evolution.opponents import Opponents
from arena.evolution.pool import Pool
from arena.evolution.scheme import STAGE, Scheme
from arena.evolution.scoring import Roster, Scorer, chips_a_hand
from arena.progress import Advance
from arena.runs.plan import Plan
from arena.runs.session import Session
from arena.runs.storage.database import Database, Row
from arena.runs.storage.states import EvolutionState

TRIAL_EVENINGS = 8


class ScoredScheme(Scheme):
    """An evening breeds from the scores of the one before, so a run's last pool has been played."""

    def __init__(self, plan: Plan[EvolutionConfig], pool: Pool) -> None:
        super().__init__(plan, pool)
        self.opponents = Opponents(plan, pool)
        self._fitness_use = (self.evolution.fitness or {})["use"]
        self._fitnesses = np.zeros(0)
        self.hands_each = len(pool.genomes) * self.tables * self.seats * self.hands
        if search := self.evolution.exploiters:
            tables = search.count * search.per_evening * search.evenings
            self.hands_each += tables * self.seats * self.hands // search.every
        with plan.document.blaming("evolution"):
            if self.evolution.opponents == [FIXED] and not pool.fixed and self.seats > 1:
                raise KeyProblem("opponents", "the pool has no fixed bots. Add some, such as `caller`")
            if plan.game.against_house and (self.evolution.exploiters or self.evolution.hall_of_fame):
                raise KeyProblem(
                    "opponents",
                    f"{plan.game.name} is played against the house, so there are no opponents to choose",
                )

    @abstractmethod
    def _breed(self, evening: int) -> None:
        """Fills the pool for this evening. On the first there are no fitnesses yet."""

    def _best_guess(self) -> Genome:
        return list(self.pool.genomes.values())[self._fitnesses.argmax()]

    def _exploited(self) -> Genome:
        """The genome against which an exploiter would be bred now."""
        return self.leader

    def play(self, session: Session, evening: int, advance: Advance) -> Row:
        seed_breeding(self.seed, evening, with_numpy=True)
        self._breed(evening)
        scorer = Scorer(session, self.hands, advance, self.plan.config.record_share(self.expected_hands))
        self._fitnesses = fitnesses = self._score(scorer, evening)
        self.leader = self._best_guess()
        self.opponents.renew(evening, self.leader, self._exploited(), scorer)
        spread = {"best": fitnesses.max(), "median": np.median(fitnesses), "worst": fitnesses.min()}
        return {"evening": evening, **scorer.counts, "winner": self.leader.number} | {
            f"{key}_fitness": value for key, value in spread.items()
        }

    def trial(self) -> Trial:
        """As on an evening. Where fitness is over opponents, every round has a table of each."""
        use, roster = self._fitness_use, self.opponents.roster()
        others, unit = self.seats - 1, self.plan.unit.name
        against = "the house" if self.plan.game.against_house else self.opponents.in_words()
        draw = partial(self.opponents.tables, others=others, alike=False)
        trial = Trial(roster, draw, against, unit, opponents_evolve=self.evolution.opponents != [FIXED])
        if use == "mean":
            return trial
        tables = self.table_of_each()
        names = tuple(roster.names[table[0]] if others else "the house" for table in tables)
        return replace(
            trial,
            draw=lambda rounds: np.tile(tables, (rounds, 1)),
            against=f"the hardest of {against}" if use == "worst" and others else against,
            unit=unit if use == "worst" else "in fitness",
            tables=len(tables),
            fitness=self._fitness_in_trial,
            opponents=None if use == "worst" else names,
            by_round=not others,
        )

    def trial_of_progress(self) -> Trial:
        """Exploiters were bred against the last leaders, so they are left out if styles can stand in."""
        trial, sources = self.trial(), self.evolution.opponents or ()
        if EXPLOITERS not in sources:
            return trial
        if STYLES not in sources or trial.fitness:
            return replace(trial, understates=True)
        draw = partial(self.opponents.tables, others=self.seats - 1, alike=False, without=EXPLOITERS)
        return replace(trial, draw=draw, against=self.opponents.in_words(EXPLOITERS), omits_exploiters=True)

    def _fitness_in_trial(self, results: Array, context: Context | None = None) -> float:
        return one_number(self.operators["fitness"](results, context=context))

    def table_of_each(self) -> Array:
        """One for each opponent, who fills it. Against the house, as many as on an evening."""
        if self.seats == 1:
            return self.opponents.tables(self.tables, 0, alike=True)
        drawn = self.opponents.tables(TRIAL_EVENINGS * self.tables, self.seats - 1, alike=True)
        return np.unique(drawn, axis=0)

    def save(self, database: Database) -> None:
        super().save(database)
        state = EvolutionState(database)
        state.opponents, state.fitnesses = self.opponents.saved(), self._fitnesses.tolist()

    def restore(self, database: Database) -> None:
        super().restore(database)
        state = EvolutionState(database)
        if saved := state.opponents:
            self.opponents.restore(saved)
            self._fitnesses = np.array(state.fitnesses)

    def _score(self, scorer: Scorer, evening: int) -> Array:
        """The mean is over tables. Any other fitness is over opponents, who then each fill a table."""
        by_opponent = self._fitness_use != "mean"
        roster = self.opponents.roster(evening)
        tables = self.opponents.tables(self.tables, self.seats - 1, by_opponent)
        places = list(self.pool.genomes)
        outcomes = scorer.outcomes(f"{STAGE} {evening}", roster, places, tables)
        self.opponents.learn(roster, tables, chips_a_hand(outcomes) * self.plan.unit.scale)
        return self._as_fitnesses(self.judge(roster, places, tables, outcomes))

    def judge(self, roster: Roster, places: Sequence[int], tables: Array, outcomes: Array) -> list[Any]:
        """What the fitness function returns for each place, from its outcomes at these tables."""
        results, names = chips_a_hand(outcomes) * self.plan.unit.scale, ("the house",) * len(tables)
        if self._fitness_use != "mean" and self.seats > 1:
            met = np.unique(tables[:, 0])
            results = np.column_stack([results[:, tables[:, 0] == each].mean(axis=1) for each in met])
            names = tuple(roster.names[each] for each in met)
        return [
            self.operators["fitness"](row, context=Context(names, roster.players[place], own["record"]))
            for place, row, own in zip(places, results, outcomes, strict=True)
        ]

    def _as_fitnesses(self, values: Sequence[Any]) -> Array:
        return np.array(list(map(one_number, values)))


class Generational(ScoredScheme):
    """Selection, crossover and mutation replace all but the elites each evening."""

    def __init__(self, plan: Plan[EvolutionConfig], pool: Pool) -> None:
        super().__init__(plan, pool)
        with plan.document.blaming("evolution"):
            if (self.evolution.elites or 0) >= len(pool.genomes):
                raise KeyProblem("elites", f"must be fewer than the {len(pool.genomes)} genomes")

    def _breed(self, evening: int) -> None:
        if evening == 1:
            return
        pool, living = self.pool, list(self.pool.genomes.values())
        survivors, parents = self._select(living)
        kept = {genome.number for genome in survivors}
        places = [place for place, genome in pool.genomes.items() if genome.number not in kept]
        children = [pool.newborn(parent, parent.spec, (parent.number,), evening) for parent in parents]
        for first, second in zip(children[::2], children[1::2], strict=False):
            if first.spec == second.spec and random.random() < (self.evolution.crossover_rate or 0):
                self._cross(first, second)
        for place, child in zip(places, children, strict=True):
            pool.mutate(child, self.operators["mutation"])
            pool.admit(place, child)

    def _select(self, living: list[Genome]) -> tuple[list[Genome], list[Genome]]:
        """Those who survive, and a parent for each other place."""
        for genome, fitness in zip(living, self._fitnesses.tolist(), strict=True):
            genome.fitness.values = (fitness,)
        elites = tools.selBest(living, self.evolution.elites)
        count = len(living) - len(elites)
        parents = list(self.operators["selection"](living, count))
        if len(parents) != count or not all(isinstance(each, Genome) for each in parents):
            raise ArenaError(f"The selection function should return {count} of the genomes that it is given.")
        return elites, parents

    def _cross(self, first: Genome, second: Genome) -> None:
        crossed = self.operators["crossover"](first, second)
        if not (isinstance(crossed, tuple | list) and len(crossed) == 2):
            raise ArenaError("The crossover function should return two genomes.")
        first[:], second[:] = list(map(self.pool.species[first.spec].clipped, crossed))
        if first.parents != second.parents:
            first.parents, second.parents = first.parents + second.parents, second.parents + first.parents
