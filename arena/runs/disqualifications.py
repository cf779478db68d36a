"""Sandboxed bots' breaches, and who is disqualified for them."""

import logging
from collections.abc import Sequence
from typing import Any

from arena.dealer.jobs import Job, Played
from arena.errors import ArenaError, counted
from arena.runs.plan import Plan
from arena.runs.storage.database import Database, Row
from arena.runs.storage.states import RunState

log = logging.getLogger(__name__)


class Disqualified(ArenaError):
    """A tournament starts again without the bot; any other run ends."""


class Disqualifications:
    """Counts each bot's breaches against the restarts that it is allowed, and keeps what it printed."""

    def __init__(self, plan: Plan[Any]) -> None:
        self._restarts = plan.setup.sandbox.restarts if plan.setup.sandbox else 0
        self.breaches: list[Row] = []
        self.printed: dict[str, str] = {}
        self.disqualified: dict[str, str] = {
            name: reason
            for name, player in zip(plan.names, plan.players, strict=True)
            if (reason := plan.setup.specs[player.spec].bot._unfit)
        }
        """The reason, by the bot's name."""

    def add(self, job: Job, played: Played, names: Sequence[str]) -> None:
        for player, text in played.printed.items():
            self.printed.setdefault(names[player], text)
        for player, sitting, reason in played.breaches:
            name = names[player]
            log.info("%s %s", name, reason)
            self.breaches.append({"name": name, "stage": job.stage, "sitting": sitting, "reason": reason})
            count = sum(row["name"] == name for row in self.breaches)
            if count > self._restarts:
                allowed = counted(self._restarts, "restart")
                self.disqualified[name] = f"{reason} (breach {count}, with {allowed} allowed)"
                raise Disqualified(f"{name} is disqualified: it {self.disqualified[name]}.")

    def save(self, database: Database) -> None:
        if self.breaches or self.printed or self.disqualified:
            database.replace("breaches", self.breaches)
            database.replace("output", [{"name": name, "text": text} for name, text in self.printed.items()])
            RunState(database).disqualified = self.disqualified

    def restore(self, database: Database) -> None:
        self.breaches = database.rows("breaches")
        self.printed = {row["name"]: row["text"] for row in database.rows("output")}
        self.disqualified |= RunState(database).disqualified
