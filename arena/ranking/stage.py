"""One set of players playing one schedule, until their budget is spent or the answer is in."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from arena.cards.streams import Seed
from arena.dealer.jobs import Job, Played
from arena.players.spec import Player
from arena.progress import progress
from arena.ranking.comparison import Comparison, HeadToHead
from arena.ranking.intervals import ALPHA, FIRST_LOOK, LOOK_GROWTH, Estimate, alpha_for_look
from arena.ranking.ledger import HANDS, SCORE, Ledger
from arena.ranking.schedules import Fixtures
from arena.runs.storage.database import Database

PlayJobs = Callable[[Iterable[Job], Callable[[int], None]], Iterator[tuple[Job, Played]]]


@dataclass
class StopRule:
    """When a stage ends, and what is measured in it."""

    until: str | float | None = None
    """'winner', or the largest half-width of an interval in chips a hand."""
    seconds: float | None = None
    luck_samples: int = 0
    record_share: float = 0


class Stage:
    def __init__(self, name: str, fixtures: Fixtures, players: Sequence[Player], terms: StopRule) -> None:
        self.name, self.fixtures, self.players, self.terms = name, fixtures, players, terms
        self.entrants = np.array(fixtures.schedule.players)
        self.ledger = Ledger(fixtures.schedule, len(players))
        self.looks = 0
        self.last_look = 0
        self.seconds = 0.0
        self.ended_by: str | None = None
        """'answer', 'hands' or 'seconds'."""
        self.legs: list[tuple[int, int]] = []
        """The rounds planned and the rounds reached, each time that it has ended."""
        self._last_round = math.inf

    @property
    def alpha(self) -> float:
        """The chance of error that its intervals and verdicts may run."""
        return alpha_for_look(max(self.looks, 1)) if self.terms.until else ALPHA

    def estimate(self, column: int = SCORE) -> Estimate:
        """For the stage's own entrants, in their order."""
        blocks = self.ledger.blocks[:, self.entrants]
        return Estimate.of(blocks[..., column], blocks[..., HANDS])

    def head_to_head(self) -> HeadToHead:
        return HeadToHead.of(self.ledger.pairs[np.ix_(self.entrants, self.entrants)])

    @property
    def has_challenger(self) -> bool:
        """Whether it is a gauntlet in which the first bot's total can't be compared with the others'."""
        schedule = self.fixtures.schedule
        takes_turns = schedule.kind == "gauntlet" and len(self.entrants) > schedule.seats
        return takes_turns and not self.fixtures.common_deals

    def comparison(self) -> Comparison:
        if self.has_challenger:
            return Comparison.of_gauntlet(self.estimate(), self.head_to_head(), self.alpha)
        return Comparison.of_totals(self.estimate(), self.alpha)

    @property
    def hands_left(self) -> int:
        return (self.fixtures.rounds - int(self.ledger.rounds)) * self.fixtures.hands_a_round

    def legs_to_play(self, original: dict[str, Any] | None) -> Iterator[None]:
        """One; or, given what an earlier run saved, as many as that had, each ending where it did."""
        if original is None and not self.ended_by:
            yield
        for planned, reached in original["legs"] if original else ():
            self.fixtures, self.ended_by = replace(self.fixtures, rounds=planned), None
            self.terms.seconds, self._last_round = None, reached
            yield

    def play(self, play_jobs: PlayJobs, seed: Seed, label: str, on_round: Callable[[], None]) -> None:
        """`on_round` is called between rounds, where the stage can be saved."""
        fixtures, terms = self.fixtures, self.terms
        jobs = (
            Job(self.name, *batch, fixtures.hands, self.players, None, terms.record_share, terms.luck_samples)
            for batch in fixtures.batches(seed, self.name, int(self.ledger.rounds))
        )
        started = time.perf_counter() - self.seconds
        with progress(label, self.hands_left, terms.seconds and terms.seconds - self.seconds) as advance:
            for job, played in play_jobs(jobs, advance):
                if self.ledger.add(job.lineups, played.outcomes, played.tallies):
                    self.seconds = time.perf_counter() - started
                    self.ended_by = self._reason_to_end()
                    if self.ended_by:
                        self.legs.append((fixtures.rounds, int(self.ledger.rounds)))
                    on_round()
                    if self.ended_by:
                        break

    def _reason_to_end(self) -> str | None:
        rounds = int(self.ledger.rounds)
        out_of_time = self.terms.seconds is not None and self.seconds >= self.terms.seconds
        out_of_time |= rounds >= self._last_round
        spent = "hands" if rounds >= self.fixtures.rounds else "seconds" if out_of_time else None
        if self.terms.until and (spent or rounds >= max(FIRST_LOOK, math.ceil(self.last_look * LOOK_GROWTH))):
            self.looks, self.last_look = self.looks + 1, rounds
            if self._is_answered():
                return "answer"
        return spent

    def _is_answered(self) -> bool:
        if self.terms.until == "winner":
            beaten = self.has_challenger and bool(self.comparison().leads[:, 0].any())
            return beaten or self.winner() is not None
        return bool(self.estimate().margins(self.alpha).max() <= self.terms.until)

    def winner(self) -> int | None:
        """The player who is clearly ahead of every other. Only a gauntlet's challenger meets them all."""
        wins = self.comparison().leads.sum(axis=1)
        place = 0 if self.has_challenger else wins.argmax()
        return int(self.entrants[place]) if 0 < wins[place] == len(self.entrants) - 1 else None

    def extend(self, hands: int) -> None:
        """Plays this many more hands, in whole rounds, whatever ended it before."""
        rounds = int(self.ledger.rounds) if self.ended_by else self.fixtures.rounds
        self.fixtures = replace(self.fixtures, rounds=rounds + max(hands // self.fixtures.hands_a_round, 1))
        self.terms.seconds = self.ended_by = None

    def save(self, database: Database) -> None:
        database.put_arrays(self.name, self.ledger.state())
        facts = {
            "looks": self.looks,
            "last_look": self.last_look,
            "seconds": self.seconds,
            "ended_by": self.ended_by,
            "legs": self.legs,
            "rounds": self.fixtures.rounds,
            "time_limit": self.terms.seconds,
        }
        database.put(**{self.name: facts})

    def restore(self, database: Database) -> None:
        if facts := database.get(self.name):
            self.ledger.restore(database.get_arrays(self.name))
            self.fixtures = replace(self.fixtures, rounds=facts["rounds"])
            self.looks, self.last_look, self.legs = facts["looks"], facts["last_look"], facts["legs"]
            self.seconds, self.ended_by = facts["seconds"], facts["ended_by"]
            self.terms.seconds = facts["time_limit"]
