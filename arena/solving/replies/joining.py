"""Joins an exact reply on the last streets to a learned one, or the bot's own play, on the earlier ones."""

from dataclasses import replace

import numpy as np

from arena.dealer.jobs import Setup
from arena.dealer.stuck_bots.watchdog import watching_bots
from arena.games.betting.views import FACINGS
from arena.parallel.task_pool import Where
from arena.players.spec import Player
from arena.ranking.intervals import ALPHA, interval, margin
from arena.runs.plan import Plan
from arena.runs.storage.database import Row
from arena.runs.storage.run_folder import RunFolder
from arena.runs.storage.states import ExploitState
from arena.runs.training import threads
from arena.solving import strategy_files
from arena.solving.betting_tree import has_open_sizes
from arena.solving.config import LEARN, RANGES, ExploitConfig
from arena.solving.ranges.asking import Strategy, Traits
from arena.solving.ranges.boards import is_small
from arena.solving.ranges.measuring import Gains, measure_gains
from arena.solving.replies.making import learn, sampled_changes, save_with_target, saved_reply
from arena.solving.replies.matches import score_aside
from arena.solving.replies.methods import Methods
from arena.solving.replies.weaknesses import Changes

_LEARNING_SHARE = 0.3
"""Of `exploit.seconds`."""
_LEARNED = Strategy(Player(1, {}), Traits())


def join_ranges(
    plan: Plan[ExploitConfig], methods: Methods, folder: RunFolder, where: Where
) -> tuple[Row, list[Changes]]:
    """Returns the figure with its interval, and the changes that the bot could make."""
    assert methods.watched is not None and plan.game.shared_cards is not None
    setup, target = plan.setup, Strategy(plan.players[0], methods.watched.traits)
    briefly = plan.with_values("exploit", seconds=_LEARNING_SHARE * plan.config.exploit.seconds)
    learns = not (is_small(plan.game.shared_cards) or methods.watched.adapts)
    base, early, entries = target, None, np.zeros((0, 0), np.int64)
    # A bot wins exactly nothing from itself, so its own play is the better start until a learned reply wins.
    if learns and (lead := learn(briefly, methods, folder, where)) > 0:
        reply = saved_reply(plan, LEARN, folder)
        with_reply = replace(setup, specs=[*setup.specs, reply])
        if not has_open_sizes(setup.ruleset) or lead > _lost_later(plan, with_reply, target, folder, where):
            setup, base, entries = with_reply, _LEARNED, reply.arrays["entries"].default
            early = score_aside(briefly, LEARN, folder, where, "scoring", 1)
    with threads(where) as pool, watching_bots():
        gains = measure_gains(setup, target, base, plan.config.exploit, folder, pool)
        if early:
            learned = sampled_changes(briefly, LEARN, methods, folder, pool)
            gains.changes.append(_outside(learned, list(gains.by_street)))
    arrays = {"entries": entries, "traits": np.array(target.traits)}
    save_with_target(plan, folder, RANGES, strategy_files.RANGES, arrays)
    with folder.database() as database:
        streets = _streets(plan, early, gains)
        database.replace("streets", streets)
        state = ExploitState(database)
        state.first_hand_only, state.no_time_for_turn = methods.watched.adapts, gains.lacked_time
        if len(gains.by_street) > 1 and not is_small(plan.game.shared_cards):
            state.saved_reply_wins = sum(row["gain"] for row in streets[:-1])
    return _total(plan, early, gains), gains.changes


def _lost_later(
    plan: Plan[ExploitConfig], setup: Setup, target: Strategy, folder: RunFolder, where: Where
) -> float:
    """How much less the exact reply adds after the learned one than after the bot's own play, in a trial.

    With open sizes a learned reply ends many hands early, and so may forgo more than it wins.
    """
    with folder.database() as database:
        if (known := ExploitState(database).lost_later) is not None:  # a resumed run must keep its start
            return known
    with threads(where) as pool, watching_bots():
        own, learned = (
            measure_gains(setup, target, base, plan.config.exploit, folder, pool, trial).by_street.values()
            for trial, base in (("own-start", target), ("learned-start", _LEARNED))
        )
    with folder.database() as database:
        ExploitState(database).lost_later = lost = plan.unit.scale * (sum(own) - sum(learned))
    return lost


def _outside(changes: Changes, streets: list[int]) -> Changes:
    """Without the streets on which the exact reply gives the advice."""
    for change in [change for change in changes.gains if change[0] // len(FACINGS) in streets]:
        del changes.gains[change]
    return changes


def _streets(plan: Plan[ExploitConfig], early: Row | None, gains: Gains) -> list[Row]:
    """The parts of the figure, each of which is added to those before it."""
    rows = [{"street": None, "gain": early["mean"], "boards": None}] if early else []
    for street in sorted(gains.by_street, reverse=True):
        where = plan.game.view_type._street_in_words(street)  # type: ignore[attr-defined]
        gain = plan.unit.scale * gains.by_street[street]
        rows.append({"street": where, "gain": gain, "boards": gains.boards[street]})
    return rows


def _total(plan: Plan[ExploitConfig], early: Row | None, gains: Gains) -> Row:
    """The parts are independent, so their margins add as squares."""
    scale = plan.unit.scale
    value = scale * sum(gains.by_street.values()) + (early["mean"] if early else 0)
    margins = [scale * float(margin(np.array(variance), count, ALPHA)) for variance, count in gains.variances]
    if early:
        margins.append(np.nan if early["high"] is None else early["high"] - early["mean"])
    row = interval(value, np.hypot.reduce(margins, initial=0))
    return {"value": row["mean"], "low": row["low"], "high": row["high"]}
