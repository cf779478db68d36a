"""Turns a config's `tournament` section into stages: one, or several when the worst are eliminated."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from arena.aivat.estimator import draws_its_actions, suits_aivat
from arena.compiling.kernel import Array
from arena.config.section import KeyProblem
from arena.dealer.stretches import SHORTEST_SITTING
from arena.hosts.bot_state.adapting import adapts
from arena.hosts.requests import MAX_BATCH, MAX_SITTINGS
from arena.hosts.sandbox.machine_code import is_marked_wholly_compiled, needs_no_python
from arena.parallel.workers import has_a_caller
from arena.players.spec import Player
from arena.ranking.aivat_stage import AivatStage
from arena.ranking.config import MAX_ENTRANTS, TournamentConfig
from arena.ranking.learning_curves import LearningCurves
from arena.ranking.schedules import (
    COMPILED_JOB,
    ENOUGH_ROUNDS,
    Schedule,
    Timetable,
    TooFewHands,
    choose_schedule,
    fit_to_budget,
)
from arena.ranking.stage import Stage, StopRule
from arena.runs.plan import Plan

DEFAULT_HANDS = 200_000
_DEFAULT_HANDS_UNTIL = 10_000_000
_UNLIMITED = 10**13
_ROUNDS_TO_STOP_AMONG = 400
_TIMED_SITTING, _SLOW_TIMED_SITTING = 200, 10
_SLOW_JOB_TO_STOP_AFTER, _AIVAT_JOB = 64, 32
"""In sittings."""
_LEAST_DEFAULT_ROUNDS = 10
_LONG_SANDBOXED_MATCH = 750_000
"""In hands. From here on, two compiled bots' play outweighs the start of their processes."""
LUCK_SAMPLES = 2
MOST_LEARNERS = 24


class Competition:
    """The stages that some players are to play. Making one checks the pool and the budget."""

    def __init__(
        self,
        plan: Plan[TournamentConfig],
        players: Sequence[Player],
        name: str,
        default_hands: int = DEFAULT_HANDS,
        entrants: Sequence[int] | None = None,
        budget_key: str = "tournament.hands",
        recorded: bool = False,
    ) -> None:
        self.plan, self.name = plan, name
        self.rules = rules = plan.config.tournament
        self.places: Sequence[int] = range(len(players))
        """Where each of its own players is among those given."""
        if entrants and len(players) > MAX_ENTRANTS:  # a ledger grows as the square of its players
            self.places, entrants = entrants, None
        self.players = [players[place] for place in self.places]
        self.entrants = list(entrants or range(len(self.players)))
        self.records: Array | None = None
        """Its players' public records at the start of every sitting; blank if None."""
        self.shows_learning = False
        settings, seats = plan.setup.settings, plan.setup.seats
        with plan.document.blaming():
            self._check_pool()
            self.duplicate = (
                rules.duplicate and plan.game.allows_duplicate(settings) and not has_a_caller(plan.setup)
            )
            self.known_policies = self._known_policies() if self.wants_aivat else []
            self.sizes = self._stage_sizes()
            one_round = Schedule("balanced", self.entrants, seats).sittings * (
                plan.config.tables.hands or seats
            )
            usual = _DEFAULT_HANDS_UNTIL if rules.until else default_hands
            default = max(
                plan.setup.default_budget(usual),
                _LEAST_DEFAULT_ROUNDS * one_round * len(self.sizes),
            )
            self.budget = rules.hands or (_UNLIMITED if rules.seconds else default)
            self.removes_luck = (
                plan.game.measures_luck(settings, self.duplicate) and self._wants_luck_removed()
            )
            self._record_share = plan.config.record_share(self.budget) if recorded else 0.0
            try:
                for size in self.sizes:
                    self.timetable(range(size))  # so that a budget too small is refused before any play
            except TooFewHands as problem:
                raise KeyProblem(budget_key, str(problem)) from None

    def leave_out(self, players: Sequence[int]) -> None:
        """If too few are left, or a gauntlet's challenger isn't, there are no stages."""
        self.entrants = [player for player in self.entrants if player not in players]
        enough = len(self.entrants) >= (1 if self.plan.game.against_house else 2)
        challenged = self.rules.schedule != "gauntlet" or (0 in self.entrants and len(self.entrants) > 1)
        self.sizes = self._stage_sizes() if enough and challenged else []

    def next_stage(self, played: Sequence[Stage], first_hand: int = 0) -> Stage:
        """Among the best of the last stage played. `first_hand` is the first stage's."""
        entrants = self.entrants
        if played:
            best = np.argsort(-played[-1].estimate().means, kind="stable")[: self.sizes[len(played)]]
            entrants = sorted(played[-1].entrants[best].tolist())
        name = f"{self.name} {len(played) + 1}" if len(self.sizes) > 1 else self.name
        stage_type = AivatStage if self.known_policies else Stage
        timetable = self._with_large_jobs(self.timetable(entrants))
        stage = stage_type(name, self.plan.setup, timetable, self.players, self._stop_rule())
        stage.first_hand = played[-1].next_hand if played else first_hand
        stage.records = self.records
        if learners := self._learners(entrants, timetable.hands):
            stage.learning = LearningCurves(learners, timetable.schedule.sittings)
        return stage

    def _learners(self, entrants: Sequence[int], sitting_hands: int) -> list[int]:
        """Those whose winnings are followed through the sitting. Partners' are shared only as it ends."""
        setup = self.plan.setup
        if not self.shows_learning or sitting_hands < SHORTEST_SITTING:
            return []
        specs = {number for number, spec in enumerate(setup.specs) if adapts(spec)}
        specs -= {number for number, team in enumerate(setup.teams) if team}
        return [player for player in entrants if self.players[player].spec in specs][:MOST_LEARNERS]

    def _check_pool(self) -> None:
        if len(self.players) > MAX_ENTRANTS:
            raise KeyProblem(
                "pool", f"has {len(self.players):,} players; a tournament takes up to {MAX_ENTRANTS:,}"
            )
        if len(self.players) < 2 and (not self.plan.game.against_house or self.rules.until == "winner"):
            raise KeyProblem("pool", "needs two or more players to compare")
        if self.rules.schedule == "gauntlet" and min(self.plan.setup.seats, len(self.players)) < 2:
            raise KeyProblem("tournament.schedule", "a gauntlet needs two or more seats and players")

    def _wants_luck_removed(self) -> bool:
        """By default, only where hands are slow enough that measuring luck costs less than playing more."""
        if self.rules.remove_luck is None:
            return bool(self.rules.aivat) or not (self._is_compiled or self._is_quick_in_sandbox)
        return self.rules.remove_luck

    @property
    def _is_quick_in_sandbox(self) -> bool:
        """It goes by how the bots are marked, since whether one compiles in time may vary from run to run."""
        setup, rules = self.plan.setup, self.rules
        if not setup.sandbox or setup.seats != 2 or rules.until or rules.seconds:
            return False
        is_long = self.budget >= _LONG_SANDBOXED_MATCH * math.comb(len(self.entrants), 2)
        return is_long and all(map(is_marked_wholly_compiled, setup.specs))

    @property
    def wants_aivat(self) -> bool:
        """It costs as much as a hundred plain hands, so luck that is removed by default goes without it."""
        rules = self.rules
        if rules.aivat is not None:
            return rules.aivat
        return self.plan.setup.has_slow_bots if rules.remove_luck is None else rules.remove_luck

    def _known_policies(self) -> list[int]:
        setup = self.plan.setup
        known = [player for player in self.entrants if draws_its_actions(setup, self.players[player])]
        return known if suits_aivat(setup) else []

    def _stage_sizes(self) -> list[int]:
        """The field shrinks by the same factor at each stage, by default a half, down to one table."""
        first, last = len(self.entrants), max(self.plan.setup.seats, 2)
        if self.rules.schedule != "elimination" or first <= last:
            return [first]
        stages = min(self.rules.stages or math.ceil(math.log2(first / last)) + 1, first - last + 1)
        sizes = [first]
        for left in range(stages - 1, 0, -1):
            ideal = round(last * (sizes[-1] / last) ** ((left - 1) / left))
            sizes.append(min(max(ideal, last + left - 1), sizes[-1] - 1))
        return sizes

    def timetable(self, entrants: Sequence[int]) -> Timetable:
        budget, sitting = self.budget // len(self.sizes), self.plan.config.tables.hands
        seats, unlimited = self.plan.setup.seats, self.budget == _UNLIMITED
        # Under a time limit nobody knows how many hands will fit, so rounds are kept short.
        expected = DEFAULT_HANDS * 10 if unlimited else budget
        timed = _SLOW_TIMED_SITTING if self.plan.setup.has_slow_bots else _TIMED_SITTING
        sitting = sitting or (timed // seats * seats if unlimited else None)
        schedule = choose_schedule(self.rules.schedule, entrants, seats, expected, sitting)
        wanted_rounds = _ROUNDS_TO_STOP_AMONG if self.rules.until else ENOUGH_ROUNDS
        hands, rounds = fit_to_budget(schedule, budget, sitting, wanted_rounds)
        common_deals = self.duplicate and self.plan.game.against_house
        return Timetable(schedule, hands, rounds, self.duplicate, common_deals)

    def _with_large_jobs(self, timetable: Timetable) -> Timetable:
        """Larger jobs cost less to hand out, but a run that may stop early can do so only between jobs."""
        may_stop = self.rules.until or self.rules.seconds
        if self.plan.setup.has_slow_bots:  # only the sittings of one job overlap
            return replace(timetable, sittings_a_job=_SLOW_JOB_TO_STOP_AFTER if may_stop else MAX_SITTINGS)
        if self.known_policies:
            return replace(timetable, sittings_a_job=_AIVAT_JOB)
        if may_stop:
            return timetable
        if self._is_compiled:
            return replace(timetable, hands_a_job=COMPILED_JOB)
        if not self.removes_luck and self._is_compiled_in_sandbox:  # luck's weights are fitted job by job
            return replace(timetable, batch=MAX_BATCH)
        return replace(timetable, batch=MAX_SITTINGS if self.rules.sandbox else MAX_SITTINGS // 4)

    @property
    def _is_compiled_in_sandbox(self) -> bool:
        """No bot can then draw on a global generator, whose numbers depend on how the jobs are cut."""
        setup = self.plan.setup
        return setup.sandbox is not None and all(
            needs_no_python(spec, setup.game, setup.sandbox, setup.ruleset.as_json) for spec in setup.specs
        )

    @property
    def _is_compiled(self) -> bool:
        return all(spec.compiled_methods for spec in self.plan.setup.specs)

    def _stop_rule(self) -> StopRule:
        until, seconds = self.rules.until, self.rules.seconds
        return StopRule(
            until / self.plan.unit.scale if isinstance(until, int | float) else until,
            seconds and seconds / len(self.sizes),
            LUCK_SAMPLES if self.removes_luck else 0,
            self._record_share,
            self.known_policies,
        )
