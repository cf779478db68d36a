"""A stage whose luck is removed by AIVAT, for as long as the bots follow their policies."""

from collections.abc import Sequence

from arena.dealer.jobs import Job, Played, Setup
from arena.players.spec import Player
from arena.ranking.schedules import Timetable
from arena.ranking.stage import Stage, StopRule
from arena.runs.storage.database import Database
from arena.runs.storage.states import RunState


class AivatStage(Stage):
    """It also keeps a ledger without AIVAT. That takes over if a policy proves false, for all the hands."""

    def __init__(
        self, name: str, setup: Setup, timetable: Timetable, players: Sequence[Player], stop_rule: StopRule
    ) -> None:
        super().__init__(name, setup, timetable, players, stop_rule)
        self.known_policies = stop_rule.known_policies
        self._fallback = self.new_ledger()
        self._fallback_name = f"{self.name} without AIVAT"

    def add(self, job: Job, played: Played) -> bool:
        if self.known_policies and played.false_policy:
            self.ledger, self.false_policy, self.known_policies = self._fallback, played.false_policy, ()
        if not self.known_policies:
            return super().add(job, played)
        self.unused_policies = played.unused_policies
        self._fallback.add(job.lineups, played.outcomes, played.tallies)
        return self.ledger.add(job.lineups, played.outcomes, played.tallies, played.policy_luck)

    def save(self, database: Database) -> None:
        super().save(database)
        if self.known_policies:
            database.put_arrays(self._fallback_name, self._fallback.state())

    def restore(self, database: Database) -> None:
        super().restore(database)
        if self.name not in RunState(database).stages:
            return
        saved = database.get_arrays(self._fallback_name)
        if saved and not self.false_policy:
            self._fallback.restore(saved)
        else:  # it goes on as it was being scored
            self.known_policies = ()
