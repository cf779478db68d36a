"""The plan for a table that has seats for people or learning agents, beside any bots."""

import logging
from collections.abc import Sequence
from typing import Any

from arena.config.document import Document
from arena.dealer.stuck_bots.watched_loading import find_game_watched
from arena.errors import ArenaError
from arena.games.actions import Action
from arena.players.bot import Bot
from arena.runs.config import PlayConfig
from arena.runs.plan import Plan, make_plan

log = logging.getLogger(__name__)


class ExternalSeat(Bot):
    """Holds the place of a person or an agent in the pool."""

    def act(self, view: Any) -> Action:
        raise ArenaError("This seat is played by a person or an agent, so it has no bot to ask.")


def plan_with_external_seats(
    document: Document, external_names: Sequence[str], bots: Sequence[Any]
) -> Plan[PlayConfig]:
    """The external seats come first in the pool. By default there is a seat for each player."""
    document.data["pool"] = [*({"bot": ExternalSeat, "name": name} for name in external_names), *bots]
    if not (document.data.get("tables") or {}).get("seats"):
        document.set(
            "tables.seats", max(len(document.data["pool"]), find_game_watched(document.data["game"]).seats[0])
        )
    plan = make_plan(document, PlayConfig)
    for warning in plan.warnings:
        log.warning(warning)
    return plan
