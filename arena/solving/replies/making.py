"""Learns a reply in a run's folder, saves one there, and tries the bot's decisions against a saved one."""

import logging
from contextlib import closing
from dataclasses import replace
from typing import Any

from arena.config.yaml_text import dump_yaml
from arena.dealer.stuck_bots.watchdog import watching_bots
from arena.games.betting.views import BettingView
from arena.parallel.task_pool import Where
from arena.players.finding import find_bot
from arena.players.spec import BotSpec, Player
from arena.runs.plan import Plan
from arena.runs.storage.bot_copies import Copier
from arena.runs.storage.files import write_whole
from arena.runs.storage.run_folder import RunFolder
from arena.runs.storage.states import ExploitState
from arena.runs.training import Budget, Threads, threads, train
from arena.solving import strategy_files
from arena.solving.betting_tree import has_groups
from arena.solving.config import LEARN, LOCAL, ExploitConfig
from arena.solving.replies.learning import Learner
from arena.solving.replies.matches import SITTING_HANDS, home_of
from arena.solving.replies.methods import Methods
from arena.solving.replies.target_copy import TARGET
from arena.solving.replies.trials import Trials
from arena.solving.replies.weaknesses import Changes, SampledChanges
from arena.solving.strategy_files import FILE_NAME, save_strategy

LEARNING_HANDS, _IN_A_SMALL_GAME = 30_000_000, 1_000_000
SIDE_SHARE = 10
"""Finding weaknesses, and choosing between two replies, each get this much less than learning does."""

log = logging.getLogger(__name__)


def save(plan: Plan[Any], folder: RunFolder, method: str, kind: str, arrays: dict[str, Any]) -> None:
    about = f"A reply to one bot, from `arena exploit --method {method}`."
    save_strategy(home_of(folder, method), kind, arrays, [plan.setup.ruleset], "Reply", about)


def save_with_target(
    plan: Plan[Any], folder: RunFolder, method: str, kind: str, arrays: dict[str, Any]
) -> None:
    save(plan, folder, method, kind, arrays)
    home, target = home_of(folder, method), plan.found[0]
    genome = {"bot": Copier(home).bot(target), "genes": dict(target.genes), "settings": dict(target.settings)}
    write_whole(home / TARGET, dump_yaml(genome))


def saved_reply(plan: Plan[Any], method: str, folder: RunFolder) -> BotSpec:
    return BotSpec(find_bot(home_of(folder, method), plan.game.name, folder.path).bot, {})


def learn(plan: Plan[ExploitConfig], methods: Methods, folder: RunFolder, where: Where) -> float:
    """Returns what the reply was winning as it ended."""
    if not (home_of(folder, LEARN) / FILE_NAME).exists():
        _learn(plan, methods, folder, where)
    with folder.database() as database:
        return database.rows("convergence")[-1]["mean"]


def _learn(plan: Plan[ExploitConfig], methods: Methods, folder: RunFolder, where: Where) -> None:
    budget = Budget(_learning_hands(plan, methods), plan.config.exploit.seconds)
    learner = Learner(
        plan.setup, plan.players[0], plan.config.tables.hands or SITTING_HANDS[LEARN], budget.work
    )
    with closing(learner.trials.bots), threads(where) as pool, watching_bots():
        trained = train(learner, budget, pool, folder, "learning", "Learning a reply")
    log.info("Learned from %d hands in %.1f s", trained.work, trained.seconds)
    curve = [{"hands": int(hands), "mean": plan.unit.scale * won} for hands, won in trained.curve.tolist()]
    with folder.database() as database:
        database.replace("convergence", curve)
        ExploitState(database).learned = {"hands": trained.work, "seconds": trained.seconds}
    kind = strategy_files.GROUPED_REPLY if has_groups(plan.setup.ruleset) else strategy_files.LEARNED
    save(plan, folder, LEARN, kind, learner.reply())


def _learning_hands(plan: Plan[ExploitConfig], methods: Methods) -> int:
    return plan.config.exploit.hands or (_IN_A_SMALL_GAME if methods.game else LEARNING_HANDS)


def sampled_changes(
    plan: Plan[ExploitConfig], method: str, methods: Methods, folder: RunFolder, pool: Threads
) -> Changes:
    view_type, setup = plan.game.view_type, plan.setup
    if not issubclass(view_type, BettingView):
        return Changes()
    length = (
        SITTING_HANDS[LOCAL] // 4 if method == LOCAL else plan.config.tables.hands or SITTING_HANDS[LEARN]
    )
    with_reply = replace(setup, specs=[*setup.specs, saved_reply(plan, method, folder)])
    trials = Trials(with_reply, Player(1, {}), plan.players[0], length, "weaknesses")
    sampler = SampledChanges(trials, len(view_type._MENU) + 1, setup.seats, has_groups(setup.ruleset))
    budget = Budget(_learning_hands(plan, methods) // SIDE_SHARE, plan.config.exploit.seconds / SIDE_SHARE)
    with closing(trials.bots):
        train(sampler, budget, pool, folder, "weaknesses", "Finding its weaknesses")
    return sampler.changes()
