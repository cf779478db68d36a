"""The matches in which a reply is scored against its target."""

from pathlib import Path
from typing import Any

import numpy as np

from arena.config.document import Document
from arena.parallel.task_pool import Where
from arena.ranking.competition import Competition
from arena.ranking.config import Tournament, TournamentConfig
from arena.ranking.schedules import ENOUGH_ROUNDS, FULL_SITTING
from arena.ranking.tournament import run_tournament
from arena.runs.clock import keep_stops, parts_to_repeat
from arena.runs.plan import Plan, make_plan
from arena.runs.storage.database import Row
from arena.runs.storage.run_folder import STOPS, RunFolder, scratch_folder
from arena.solving.config import EXACT, LEARN, LOCAL, RANGES, ExploitConfig

SITTING_HANDS = {EXACT: 200, LEARN: 200, LOCAL: 40, RANGES: 20}
_SCORING_HANDS = {EXACT: 200_000, LEARN: 4_000_000, LOCAL: 200_000}
_LEAST_SCORING_HANDS = 100_000
_SHOWING_HANDS, _SHOWING_SHARE = 800, 40
"""A reply over ranges is scored as it is worked out, so its match only gives some hands to read."""


def with_long_sittings(plan: Plan[ExploitConfig]) -> Plan[ExploitConfig]:
    """As long as a tournament's, where the budget allows, since the bot may change only late in one."""
    budget = plan.config.tournament.hands or _LEAST_SCORING_HANDS
    hands = min(FULL_SITTING, budget // (ENOUGH_ROUNDS * 2 * plan.setup.seats) * 2)
    if plan.config.tables.hands or hands <= SITTING_HANDS[EXACT]:
        return plan
    return plan.with_values("tables", hands=hands)


def home_of(folder: RunFolder, method: str) -> Path:
    return folder.path / f"{method}-reply"


def reply_name(plan: Plan[Any]) -> str:
    return "exploiter" if plan.names[0] != "exploiter" else "counter-exploiter"


def target_of(plan: Plan[ExploitConfig]) -> Row:
    """A copy, since a plan's lists and dicts are read-only."""
    return plan.entries[0].model_dump(include={"bot", "genes", "settings"}) | {"name": plan.names[0]}


def match_with(plan: Plan[ExploitConfig], method: str, folder: RunFolder, seed: Any, share: int) -> Document:
    """The reply alone at a table of the bot's copies. `share` divides the usual length."""
    pool = [{"bot": str(home_of(folder, method)), "name": reply_name(plan)}, target_of(plan)]
    return Document(_match_rules(plan, method, share) | {"seed": seed, "pool": pool}, plan.document.file)


def score_aside(
    plan: Plan[ExploitConfig], method: str, folder: RunFolder, where: Where, purpose: str, share: int
) -> Row:
    """The reply's row of the leaderboard, from a match on deals of its own, which isn't kept."""
    with scratch_folder(parts_to_repeat(folder)[method]) as scratch:
        match = match_with(plan, method, folder, f"{plan.setup.seed} {purpose}", share)
        match.data |= {"record": 0}
        run_tournament(match, scratch, where)
        with scratch.database() as database:
            rows, stops = database.rows("leaderboard"), database.rows(STOPS)
    with folder.database() as database:
        keep_stops(database, method, stops)
    return next(row for row in rows if row["name"] == reply_name(plan))


def check_match(plan: Plan[Any], method: str, stand_in: Any) -> None:
    """Finds a mistake in how the reply is to be scored, before time is spent on finding one."""
    scored = LEARN if method == RANGES else method
    match = Document(_match_rules(plan, scored, 1) | {"pool": [stand_in, stand_in]}, plan.document.file)
    trial = make_plan(match, TournamentConfig)
    Competition(trial, trial.players, "exploit")


def _match_rules(plan: Plan[ExploitConfig], method: str, share: int) -> Row:
    config, tournament = plan.config, plan.config.tournament
    hands, seconds = tournament.hands, tournament.seconds
    sitting = config.tables.hands or SITTING_HANDS[method]
    if method == RANGES:
        tournament, sitting = Tournament(), SITTING_HANDS[RANGES]
        hands, seconds = _SHOWING_HANDS, config.exploit.seconds / _SHOWING_SHARE
    elif not (hands or seconds):
        most = _SCORING_HANDS[method]
        hands = int(np.clip(config.exploit.hands or most, _LEAST_SCORING_HANDS, most))
        seconds = config.exploit.seconds / (1 if method == LOCAL else 4)
    least = min(hands or 0, 2 * plan.setup.seats * sitting)
    length = {"hands": hands and max(hands // share, least), "seconds": seconds and seconds / share}
    return plan.conditions.as_config() | {
        "game": plan.setup.game,
        "tables": {"seats": plan.setup.seats, "hands": sitting},
        "tournament": tournament.model_dump() | length | {"schedule": "gauntlet"},
        "on_fault": config.on_fault,
        "record": config.record,
    }
