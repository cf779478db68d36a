"""One set of players playing one schedule, until their budget is spent or the answer is in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from arena.cards.streams import Seed
from arena.compiling.kernel import Array
from arena.dealer.jobs import Job, Played, Setup
from arena.players.spec import Player
from arena.ranking.comparison import Comparison
from arena.ranking.intervals import ALPHA, Estimate, alpha_for_look, next_look
from arena.ranking.learning_curves import LearningCurves
from arena.ranking.ledger import HeadToHead, Ledger
from arena.ranking.round_sums import HANDS, SCORE, sum_job
from arena.ranking.schedules import Timetable
from arena.runs.storage.database import Database
from arena.runs.storage.states import RunState, StageState


@dataclass
class StopRule:
    """When a stage ends, and what is measured in it."""

    until: str | float | None = None
    """'winner', or the largest half-width of an interval in chips a hand."""
    seconds: float | None = None
    luck_samples: int = 0
    record_share: float = 0
    known_policies: Sequence[int] = ()
    """For an `AivatStage`."""


class Stage:
    """Makes a schedule's jobs, adds them up in a ledger, and decides when to stop."""

    def __init__(
        self, name: str, setup: Setup, timetable: Timetable, players: Sequence[Player], stop_rule: StopRule
    ) -> None:
        self.name, self.timetable, self.players, self.stop_rule = name, timetable, players, stop_rule
        self.entrants = np.array(timetable.schedule.players)
        self._setup = setup
        self.ledger = self.new_ledger()
        self.known_policies: Sequence[int] = ()
        """The players by whose policies luck is measured. An `AivatStage` sets this and the next two."""
        self.unused_policies: dict[int, str] = {}
        self.false_policy: tuple[int, str] | None = None
        self.looks = 0
        self.last_look = 0
        self.seconds = 0.0
        self.ended_by: str | None = None
        """'answer', 'hands' or 'seconds'."""
        self.legs: list[tuple[int, int]] = []
        """The rounds planned and the rounds reached, each time that it has ended."""
        self.first_hand = 0
        """The number in the run of its first hand, or 0 if its hands have none."""
        self.records: Array | None = None
        """Each player's public record at the start of every sitting; blank if None."""
        self.learning: LearningCurves | None = None

    def new_ledger(self) -> Ledger:
        return Ledger(self.timetable.schedule, len(self.players), self._setup.ruleset.game.tally_round)

    @property
    def alpha(self) -> float:
        """The chance of error that its intervals and verdicts may run. Each extension is another look."""
        if self.stop_rule.until:
            return alpha_for_look(max(self.looks, 1))
        return alpha_for_look(len(self.legs)) if len(self.legs) > 1 else ALPHA

    @property
    def policies_used(self) -> list[int]:
        usable = (player for player in self.known_policies if player not in self.unused_policies)
        return [player for player in usable if player in self.entrants]

    @property
    def removes_luck(self) -> bool:
        return bool(self.stop_rule.luck_samples or self.policies_used)

    def estimate(self, column: int = SCORE) -> Estimate:
        """For the stage's own entrants, in their order."""
        blocks = self.ledger.blocks[:, self.entrants]
        return Estimate.of(blocks[..., column], blocks[..., HANDS], self.at_risk(column))

    def at_risk(self, column: int = SCORE) -> Array:
        """The size of the unseen pots that each entrant's interval allows for."""
        by_the_rules = self._setup.ruleset.game.most_at_risk(self._setup.settings)
        if column == SCORE and self.policies_used:  # AIVAT leaves little of even the largest pot played
            return np.full(len(self.entrants), by_the_rules)
        return np.maximum(self.ledger.totals["largest"][self.entrants], by_the_rules)

    def head_to_head(self) -> HeadToHead:
        return HeadToHead.of(self.ledger.pairs[np.ix_(self.entrants, self.entrants)], self.at_risk())

    @property
    def has_challenger(self) -> bool:
        """Whether it is a gauntlet in which the first bot's total can't be compared with the others'."""
        schedule = self.timetable.schedule
        takes_turns = schedule.kind == "gauntlet" and len(self.entrants) > schedule.seats
        return takes_turns and not self.timetable.common_deals

    def comparison(self) -> Comparison:
        if self.has_challenger:
            return Comparison.of_gauntlet(self.estimate(), self.head_to_head(), self.alpha)
        return Comparison.of_totals(self.estimate(), self.alpha)

    @property
    def hands_left(self) -> int:
        return (self.timetable.rounds - int(self.ledger.rounds)) * self.timetable.hands_a_round

    def plan_rounds(self, rounds: int) -> None:
        """Sets it to play until it has so many, with no time limit, whatever ended it before."""
        self.timetable = replace(self.timetable, rounds=rounds)
        self.stop_rule.seconds = self.ended_by = None

    def jobs(self, seed: Seed) -> Iterator[Job]:
        """Those that are left. Luck's weights come from earlier rounds, so then no worker can add up."""
        per_round = self.timetable.schedule.sittings
        measures_luck = self.stop_rule.luck_samples or self.known_policies
        add_up = None if measures_luck else partial(sum_job, self._setup.game, per_round)
        for job in self._jobs(seed, self.timetable, int(self.ledger.rounds)):
            job.by_stretch = self.learning is not None
            job.add_up = None if len(job.lineups) % per_round else add_up
            yield job

    def jobs_played(self, seed: Seed) -> Iterator[Job]:
        """Cut as they were. If it hasn't ended, those that are planned follow."""
        start, per_round = 0, self.timetable.schedule.sittings
        for planned, reached in self.legs:
            for job in self._jobs(seed, replace(self.timetable, rounds=planned), start):
                if job.first_sitting >= reached * per_round:
                    break
                yield job
            start = reached
        if not self.ended_by:
            yield from self._jobs(seed, self.timetable, start)

    def _jobs(self, seed: Seed, timetable: Timetable, first_round: int) -> Iterator[Job]:
        share, samples = self.stop_rule.record_share, self.stop_rule.luck_samples
        for batch in timetable.batches(seed, self.name, first_round):
            job = Job(self.name, *batch, timetable.hands, self.players, self.records, share, samples)
            job.first_hand = self.first_hand and self.first_hand + job.first_sitting * job.hands
            job.known_policies = self.known_policies
            yield job

    @property
    def next_hand(self) -> int:
        """The number that follows its hands so far, or 0 if they have none."""
        return self.first_hand and self.first_hand + int(self.ledger.rounds) * self.timetable.hands_a_round

    def add(self, job: Job, played: Played) -> bool:
        """Takes the next job. True between rounds, where it can end or be saved."""
        if played.sums:
            self.ledger.take(played.sums)
            return True
        return self.ledger.add(job.lineups, played.outcomes, played.tallies)

    def end_if_done(self, out_of_time: bool) -> None:
        """Between rounds."""
        self.ended_by = self._reason_to_end(out_of_time)
        if self.ended_by:
            self.legs.append((self.timetable.rounds, int(self.ledger.rounds)))

    def _reason_to_end(self, out_of_time: bool) -> str | None:
        rounds = int(self.ledger.rounds)
        spent = "hands" if rounds >= self.timetable.rounds else "seconds" if out_of_time else None
        if self.stop_rule.until and (spent or rounds >= next_look(self.last_look)):
            self.looks, self.last_look = self.looks + 1, rounds
            if self._is_answered():
                return "answer"
        return spent

    def _is_answered(self) -> bool:
        if self.stop_rule.until == "winner":
            beaten = self.has_challenger and bool(self.comparison().leads[:, 0].any())
            return beaten or self.winner() is not None
        return bool(self.estimate().margins(self.alpha).max() <= self.stop_rule.until)

    def winner(self) -> int | None:
        """The player who is clearly ahead of every other. Only a gauntlet's challenger meets them all."""
        wins = self.comparison().leads.sum(axis=1)
        place = 0 if self.has_challenger else wins.argmax()
        return int(self.entrants[place]) if 0 < wins[place] == len(self.entrants) - 1 else None

    def extend(self, hands: int) -> None:
        """Plays this many more hands, in whole rounds, whatever ended it before."""
        rounds = int(self.ledger.rounds) if self.ended_by else self.timetable.rounds
        self.plan_rounds(rounds + max(hands // self.timetable.hands_a_round, 1))

    def save(self, database: Database) -> None:
        database.put_arrays(self.name, self.ledger.state())
        if self.learning:
            database.put_arrays(f"{self.name} learning", self.learning.state())
        saved = StageState(
            rounds=self.timetable.rounds,
            time_limit=self.stop_rule.seconds,
            seconds=self.seconds,
            looks=self.looks,
            last_look=self.last_look,
            ended_by=self.ended_by,
            legs=self.legs,
            unused_policies=list(self.unused_policies.items()),
            false_policy=self.false_policy,
        )
        RunState(database).stages |= {self.name: saved}

    def restore(self, database: Database) -> None:
        saved = RunState(database).stages.get(self.name)
        if saved is None:
            return
        self.ledger.restore(database.get_arrays(self.name))
        if self.learning:
            self.learning.restore(database.get_arrays(f"{self.name} learning"))
        self.timetable = replace(self.timetable, rounds=saved.rounds)
        self.stop_rule.seconds, self.seconds, self.ended_by = saved.time_limit, saved.seconds, saved.ended_by
        self.looks, self.last_look, self.legs = saved.looks, saved.last_look, saved.legs
        self.unused_policies, self.false_policy = dict(saved.unused_policies), saved.false_policy
