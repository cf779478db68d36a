"""Finds a reply to one bot, and says where that wins."""

from arena.dealer.stuck_bots.watchdog import watching_bots
from arena.hosts.bot_state.adapting import adapts
from arena.parallel.task_pool import Where
from arena.runs.plan import Plan
from arena.runs.storage.database import Row
from arena.runs.storage.run_folder import CHAMPION, RunFolder
from arena.runs.storage.states import ExploitState
from arena.runs.training import threads
from arena.solving import strategy_files
from arena.solving.config import EXACT, LEARN, LOCAL, RANGES, ExploitConfig
from arena.solving.replies.joining import join_ranges
from arena.solving.replies.making import SIDE_SHARE, learn, sampled_changes, save, save_with_target
from arena.solving.replies.matches import SITTING_HANDS, reply_name, score_aside
from arena.solving.replies.methods import Methods
from arena.solving.replies.weaknesses import Changes, ExactChanges, weaknesses
from arena.solving.small.keyed import keyed_arrays


def find_reply(plan: Plan[ExploitConfig], methods: Methods, folder: RunFolder, where: Where) -> str:
    """Returns its method."""
    found: Row = {"method": methods.names[0], "exact": False, "value": None}
    doubt, changes = methods.tabulated and methods.tabulated.doubt, list[Changes]()
    if methods.game and methods.tabulated:
        game, chances = methods.game, methods.tabulated.chances
        values, replies = zip(*(game.best_reply(seat, chances[1 - seat]) for seat in range(2)), strict=True)
        save(plan, folder, EXACT, strategy_files.KEYED, keyed_arrays(game, list(replies)))
        changes = [ExactChanges(game, chances, list(replies))]
        if not doubt:
            found |= {"exact": True, "value": plan.unit.scale * sum(values) / 2}
    figures: dict[str, Row] = {}
    if RANGES in methods.names:
        figures[RANGES], changes = join_ranges(plan, methods, folder, where)
    if LOCAL in methods.names:
        save_with_target(plan, folder, LOCAL, strategy_files.LOCAL, {})
    if LEARN in methods.names:
        learn(plan, methods, folder, where)
    found["method"] = _stronger(plan, methods.names, figures, folder, where)
    found |= figures.get(found["method"], {})
    if found["method"] in (LEARN, LOCAL):
        with threads(where) as pool, watching_bots():
            changes = [sampled_changes(plan, found["method"], methods, folder, pool)]
    champion = {"bot": f"{found['method']}-reply", "game": plan.game.name, "name": reply_name(plan)}
    folder.write_yaml(CHAMPION, champion | {"bred_for": plan.conditions.as_config()})
    with folder.database() as database:
        database.replace("weaknesses", weaknesses(changes, plan.game.view_type, plan.unit.scale))
        if found["method"] != RANGES:
            database.replace("streets", [])
        state = ExploitState(database)
        state.champion = champion | {"genes": {}, "settings": {}}
        state.exploitability, state.doubt, state.no_ranges = found, doubt, methods.no_ranges
        state.adapts = not found["exact"] and adapts(plan.setup.specs[0])
        if methods.may_change or (state.adapts and found["method"] != RANGES):
            state.sitting_hands = plan.config.tables.hands or SITTING_HANDS[found["method"]]
    return found["method"]


def _stronger(
    plan: Plan[ExploitConfig], names: list[str], figures: dict[str, Row], folder: RunFolder, where: Where
) -> str:
    """One that has no figure yet plays a short match on other deals, so that the choice can't flatter it.

    That is far rougher than a figure, which gives way only to a clearly better result.
    """
    if len(names) == 1:
        return names[0]
    rows = {
        name: score_aside(plan, name, folder, where, "choosing", SIDE_SHARE)
        for name in names
        if name not in figures
    }
    with folder.database() as database:
        state = ExploitState(database)
        state.tried = {name: row["mean"] for name, row in rows.items()}
        state.tried_margins = {name: row["high"] - row["mean"] for name, row in rows.items() if row["high"]}
    shown = {name: figure["value"] for name, figure in figures.items()}
    shown |= {name: (row["low"] or 0) if figures else row["mean"] for name, row in rows.items()}
    return max(names, key=shown.__getitem__)
