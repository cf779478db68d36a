"""Finds a reply to one bot, says where that wins, and sets up the match that scores it."""

import logging
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from arena.config.document import Document
from arena.config.yaml_text import dump_yaml
from arena.dealer.stuck_bots.watchdog import watching_bots
from arena.games.betting.views import BettingView
from arena.parallel.task_pool import Where
from arena.players.finding import find_bot
from arena.players.spec import BotSpec, Player
from arena.ranking.competition import Competition
from arena.ranking.config import TournamentConfig
from arena.ranking.schedules import ENOUGH_ROUNDS, FULL_SITTING
from arena.ranking.tournament import run_tournament
from arena.runs.clock import keep_stops, parts_to_repeat
from arena.runs.plan import Plan, make_plan
from arena.runs.storage.bot_copies import Copier
from arena.runs.storage.database import Row
from arena.runs.storage.files import write_whole
from arena.runs.storage.run_folder import CHAMPION, STOPS, RunFolder, scratch_folder
from arena.runs.storage.states import ExploitState
from arena.runs.training import Budget, Threads, threads, train
from arena.solving import strategy_files
from arena.solving.config import EXACT, LEARN, LOCAL, ExploitConfig
from arena.solving.replies.learning import Learner
from arena.solving.replies.local import TARGET
from arena.solving.replies.methods import Methods
from arena.solving.replies.trials import Trials
from arena.solving.replies.weaknesses import ExactChanges, SampledChanges, weaknesses
from arena.solving.small.keyed import keyed_arrays
from arena.solving.strategy_files import FILE_NAME, save_strategy

_SITTING_HANDS = {EXACT: 200, LEARN: 200, LOCAL: 40}
LEARNING_HANDS, _IN_A_SMALL_GAME = 30_000_000, 1_000_000
_SCORING_HANDS = {EXACT: 200_000, LEARN: 4_000_000, LOCAL: 200_000}
_LEAST_SCORING_HANDS = 100_000
_SIDE_SHARE = 10
"""Finding weaknesses, and choosing between two replies, each get this much less than learning does."""

log = logging.getLogger(__name__)


def with_long_sittings(plan: Plan[ExploitConfig]) -> Plan[ExploitConfig]:
    """As long as a tournament's, where the budget allows, since the bot may change only late in one."""
    budget = plan.config.tournament.hands or _LEAST_SCORING_HANDS
    hands = min(FULL_SITTING, budget // (ENOUGH_ROUNDS * 2 * plan.setup.seats) * 2)
    if plan.config.tables.hands or hands <= _SITTING_HANDS[EXACT]:
        return plan
    return plan.with_values("tables", hands=hands)


def find_reply(plan: Plan[ExploitConfig], methods: Methods, folder: RunFolder, where: Where) -> str:
    """Returns its method."""
    found: Row = {"method": methods.names[0], "exact": False, "value": None}
    doubt, rows = methods.tabulated and methods.tabulated.doubt, list[Row]()
    if methods.game and methods.tabulated:
        game, chances = methods.game, methods.tabulated.chances
        values, replies = zip(*(game.best_reply(seat, chances[1 - seat]) for seat in range(2)), strict=True)
        _save(plan, folder, EXACT, strategy_files.KEYED, keyed_arrays(game, list(replies)))
        rows = weaknesses(ExactChanges(game, chances, list(replies)), plan.game.view_type, plan.unit.scale)
        if not doubt:
            found |= {"exact": True, "value": plan.unit.scale * sum(values) / 2}
    if LOCAL in methods.names:
        _save_local(plan, folder)
    if LEARN in methods.names:
        _learn(plan, methods, folder, where)
    found["method"] = _stronger(plan, methods.names, folder, where)
    if found["method"] != EXACT:
        with threads(where) as pool, watching_bots():
            rows = _sampled_weaknesses(plan, found["method"], folder, pool, _learning_hands(plan, methods))
    champion = {"bot": f"{found['method']}-reply", "game": plan.game.name, "name": _reply_name(plan)}
    folder.write_yaml(CHAMPION, champion | {"bred_for": plan.conditions.as_config()})
    with folder.database() as database:
        database.replace("weaknesses", rows)
        state = ExploitState(database)
        state.champion = champion | {"genes": {}, "settings": {}}
        state.exploitability, state.doubt = found, doubt
        if methods.may_change:
            state.sitting_hands = plan.config.tables.hands or _SITTING_HANDS[found["method"]]
    return found["method"]


def _home(folder: RunFolder, method: str) -> Path:
    return folder.path / f"{method}-reply"


def _reply_name(plan: Plan[Any]) -> str:
    return "exploiter" if plan.names[0] != "exploiter" else "counter-exploiter"


def _save(plan: Plan[Any], folder: RunFolder, method: str, kind: str, arrays: dict[str, Any]) -> None:
    about = f"A reply to one bot, from `arena exploit --method {method}`."
    save_strategy(_home(folder, method), kind, arrays, [plan.setup.ruleset], "Reply", about)


def _save_local(plan: Plan[Any], folder: RunFolder) -> None:
    _save(plan, folder, LOCAL, strategy_files.LOCAL, {})
    home, target = _home(folder, LOCAL), plan.found[0]
    genome = {"bot": Copier(home).bot(target), "genes": dict(target.genes), "settings": dict(target.settings)}
    write_whole(home / TARGET, dump_yaml(genome))


def _learning_hands(plan: Plan[ExploitConfig], methods: Methods) -> int:
    return plan.config.exploit.hands or (_IN_A_SMALL_GAME if methods.game else LEARNING_HANDS)


def _learn(plan: Plan[ExploitConfig], methods: Methods, folder: RunFolder, where: Where) -> None:
    if (_home(folder, LEARN) / FILE_NAME).exists():
        return
    budget = Budget(_learning_hands(plan, methods), plan.config.exploit.seconds)
    learner = Learner(
        plan.setup, plan.players[0], plan.config.tables.hands or _SITTING_HANDS[LEARN], budget.work
    )
    with closing(learner.trials.bots), threads(where) as pool, watching_bots():
        trained = train(learner, budget, pool, folder, "learning", "Learning a reply")
    log.info("Learned from %d hands in %.1f s", trained.work, trained.seconds)
    curve = [{"hands": int(hands), "mean": plan.unit.scale * won} for hands, won in trained.curve.tolist()]
    with folder.database() as database:
        database.replace("convergence", curve)
        ExploitState(database).learned = {"hands": trained.work, "seconds": trained.seconds}
    _save(plan, folder, LEARN, strategy_files.LEARNED, learner.reply())


def _stronger(plan: Plan[ExploitConfig], names: list[str], folder: RunFolder, where: Where) -> str:
    """By a short match on deals of its own, so that the choice doesn't flatter the final figure."""
    if len(names) == 1:
        return names[0]
    means, to_repeat = {}, parts_to_repeat(folder)
    for method in names:
        with scratch_folder(to_repeat[method]) as scratch:
            match = match_with(plan, method, folder, f"{plan.setup.seed} choosing", _SIDE_SHARE)
            match.data |= {"record": 0}
            run_tournament(match, scratch, where)
            with scratch.database() as database:
                rows, stops = database.rows("leaderboard"), database.rows(STOPS)
        with folder.database() as database:
            keep_stops(database, method, stops)
        means[method] = next(row["mean"] for row in rows if row["name"] == _reply_name(plan))
    with folder.database() as database:
        ExploitState(database).tried = means
    return max(names, key=means.__getitem__)


def _sampled_weaknesses(
    plan: Plan[ExploitConfig], method: str, folder: RunFolder, pool: Threads, hands: int
) -> list[Row]:
    view_type, setup = plan.game.view_type, plan.setup
    if not issubclass(view_type, BettingView):
        return []
    reply = BotSpec(find_bot(_home(folder, method), plan.game.name, folder.path).bot, {})
    length = (
        _SITTING_HANDS[LOCAL] // 4 if method == LOCAL else plan.config.tables.hands or _SITTING_HANDS[LEARN]
    )
    trials = Trials(
        replace(setup, specs=[*setup.specs, reply]), Player(1, {}), plan.players[0], length, "weaknesses"
    )
    sampler = SampledChanges(trials, len(view_type._MENU) + 1, setup.seats)
    budget = Budget(hands // _SIDE_SHARE, plan.config.exploit.seconds / _SIDE_SHARE)
    with closing(trials.bots):
        train(sampler, budget, pool, folder, "weaknesses", "Finding its weaknesses")
    return weaknesses(sampler.changes(), view_type, plan.unit.scale)


def target_of(plan: Plan[ExploitConfig]) -> Row:
    """A copy, since a plan's lists and dicts are read-only."""
    return plan.entries[0].model_dump(include={"bot", "genes", "settings"}) | {"name": plan.names[0]}


def match_with(plan: Plan[ExploitConfig], method: str, folder: RunFolder, seed: Any, share: int) -> Document:
    """The reply alone at a table of the bot's copies. `share` divides the usual length."""
    pool = [{"bot": str(_home(folder, method)), "name": _reply_name(plan)}, target_of(plan)]
    return Document(_match_rules(plan, method, share) | {"seed": seed, "pool": pool}, plan.document.file)


def check_match(plan: Plan[Any], method: str, stand_in: Any) -> None:
    """Finds a mistake in how the reply is to be scored, before time is spent on finding one."""
    match = Document(_match_rules(plan, method, 1) | {"pool": [stand_in, stand_in]}, plan.document.file)
    trial = make_plan(match, TournamentConfig)
    Competition(trial, trial.players, "exploit")


def _match_rules(plan: Plan[ExploitConfig], method: str, share: int) -> Row:
    config = plan.config
    hands, seconds = config.tournament.hands, config.tournament.seconds
    if not (hands or seconds):
        most = _SCORING_HANDS[method]
        hands = int(np.clip(config.exploit.hands or most, _LEAST_SCORING_HANDS, most))
        seconds = config.exploit.seconds / (1 if method == LOCAL else 4)
    sitting = config.tables.hands or _SITTING_HANDS[method]
    least = min(hands or 0, 2 * plan.setup.seats * sitting)
    length = {"hands": hands and max(hands // share, least), "seconds": seconds and seconds / share}
    return plan.conditions.as_config() | {
        "game": plan.setup.game,
        "tables": {"seats": plan.setup.seats, "hands": sitting},
        "tournament": config.tournament.model_dump() | length | {"schedule": "gauntlet"},
        "on_fault": config.on_fault,
        "record": config.record,
    }
