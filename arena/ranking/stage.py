"""One set of players playing one schedule, until their budget is spent or the answer is in."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from arena.dealer.jobs import Job, Played
from arena.dealer.workers import Workers
from arena.players.kit import Player
from arena.progress import progress
from arena.ranking.intervals import ALPHA, FIRST_LOOK, LOOK_GROWTH, Estimate, alpha_for_look
from arena.ranking.ledger import HANDS, SCORE, Ledger
from arena.ranking.schedules import Fixtures
from arena.storage.database import Database


@dataclass
class Terms:
    """When a stage ends, and what is measured in it."""

    until: str | float | None = None
    """'winner', or the largest half-width of an interval in chips a hand."""
    seconds: float | None = None
    luck_samples: int = 0
    record_share: float = 0


class Stage:
    def __init__(self, name: str, fixtures: Fixtures, players: Sequence[Player], terms: Terms) -> None:
        self.name, self.fixtures, self.players, self.terms = name, fixtures, players, terms
        self.entrants = np.array(fixtures.schedule.players)
        self.ledger = Ledger(fixtures.schedule, len(players))
        self.looks = 0
        self.last_look = 0
        self.seconds = 0.0
        self.ended_by: str | None = None
        """'answer', 'hands' or 'seconds'."""

    @property
    def alpha(self) -> float:
        """The chance of error that its intervals and verdicts may run."""
        return alpha_for_look(max(self.looks, 1)) if self.terms.until else ALPHA

    def estimate(self, column: int = SCORE) -> Estimate:
        """For the stage's own entrants, in their order."""
        blocks = self.ledger.blocks[:, self.entrants]
        return Estimate.of(blocks[..., column], blocks[..., HANDS])

    def play(self, workers: Workers, label: str, on_job: Callable[[Job, Played, bool], None]) -> None:
        """`on_job` is told whether the job completed a round, after which the stage can be saved."""
        if self.ended_by:
            return
        fixtures, terms, first_round = self.fixtures, self.terms, int(self.ledger.rounds)
        jobs = (
            Job(
                self.name,
                first,
                lineups,
                deals,
                fixtures.hands,
                self.players,
                None,
                terms.record_share,
                terms.luck_samples,
            )
            for first, lineups, deals in fixtures.batches(workers.dealer.setup.seed, self.name, first_round)
        )
        hands = (fixtures.rounds - first_round) * fixtures.hands_a_round
        workers.expect(hands)
        started = time.perf_counter() - self.seconds
        with progress(label, hands, terms.seconds and terms.seconds - self.seconds) as advance:
            for job, played in workers.play(jobs, advance):
                completed = self.ledger.add(job.lineups, played.outcomes, played.tallies)
                self.seconds = time.perf_counter() - started
                if completed:
                    self.ended_by = self._reason_to_end()
                on_job(job, played, completed)
                if self.ended_by:
                    break

    def _reason_to_end(self) -> str | None:
        rounds = int(self.ledger.rounds)
        out_of_time = self.terms.seconds is not None and self.seconds >= self.terms.seconds
        spent = "hands" if rounds >= self.fixtures.rounds else "seconds" if out_of_time else None
        if self.terms.until and (spent or rounds >= max(FIRST_LOOK, math.ceil(self.last_look * LOOK_GROWTH))):
            self.looks, self.last_look = self.looks + 1, rounds
            if self._is_answered():
                return "answer"
        return spent

    def _is_answered(self) -> bool:
        if self.terms.until == "winner":
            return self.winner() is not None
        return bool(self.estimate().margins(self.alpha).max() <= self.terms.until)

    def winner(self) -> int | None:
        """The player who is clearly ahead of every other."""
        wins = self.estimate().beats(self.alpha).sum(axis=1)
        return int(self.entrants[wins.argmax()]) if 0 < wins.max() == len(self.entrants) - 1 else None

    def extend(self, hands: int) -> None:
        """Plays this many more hands, in whole rounds, whatever ended it before."""
        rounds = int(self.ledger.rounds) if self.ended_by else self.fixtures.rounds
        self.fixtures = replace(self.fixtures, rounds=rounds + max(hands // self.fixtures.hands_a_round, 1))
        self.terms.seconds = self.ended_by = None

    def save(self, database: Database) -> None:
        database.put_arrays(self.name, self.ledger.state())
        facts = {name: getattr(self, name) for name in ("looks", "last_look", "seconds", "ended_by")}
        database.put(
            **{self.name: facts | {"rounds": self.fixtures.rounds, "time_limit": self.terms.seconds}}
        )

    def restore(self, database: Database) -> None:
        facts: dict[str, Any] | None = database.get(self.name)
        if facts:
            self.ledger.restore(database.get_arrays(self.name))
            self.fixtures = replace(self.fixtures, rounds=facts.pop("rounds"))
            self.terms.seconds = facts.pop("time_limit")
            vars(self).update(facts)
