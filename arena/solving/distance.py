"""How far an evolution's leaders are from unbeatable, wherever that is cheap to find out."""

from dataclasses import replace

import numpy as np

from arena.evolution.judging.conclusion import Distance
from arena.evolution.judging.trial import LEAST_ROUNDS, Trial
from arena.evolution.scheme import Scheme
from arena.evolution.scoring import Roster, Scorer
from arena.games.conditions import Conditions
from arena.locations import BUILT_IN_BOTS
from arena.parallel.workers import Workers
from arena.players.declarations import Gene, Setting
from arena.players.finding import built_in_files, can_play, find_bot, rules_bred_for
from arena.players.spec import BotSpec, Player
from arena.progress import progress
from arena.ranking.intervals import ALPHA, interval
from arena.runs.loop import RunLoop
from arena.solving.small.enumerated import Enumerated, every_deal
from arena.solving.small.finding import NotSmall, why_hands_differ

_SOLVED = "-solved"


def measure_distance(scheme: Scheme, roster: Roster, hands: int) -> Distance | None:
    setup = scheme.plan.setup
    if setup.sandbox or scheme.plan.game.against_house or why_hands_differ(setup.ruleset):
        return None
    return _from_best_reply(scheme, roster) or _from_solved_bot(scheme, roster, hands)


def _from_best_reply(scheme: Scheme, roster: Roster) -> Distance | None:
    """Only where every deal can be listed, and each player's whole strategy can be written down."""
    setup, figures = scheme.plan.setup, []
    if not scheme.plan.game.view_type._has_menu():
        return None
    if setup.seats != 2 or not (deals := every_deal(setup.ruleset)):
        return None
    from arena.solving.replies.tabulating import tabulate  # most evolutions never get this far

    game = Enumerated(deals)
    for player in roster.players:
        try:
            chances, doubt = tabulate(game, setup, player, estimating=False, one_of=len(roster.players))
        except NotSmall:
            return None
        if doubt:
            return None
        figures.append(interval(game.exploitability(chances), 0, scheme.plan.unit.scale))
    return Distance("an exact best reply", figures)


def _is_solved_for(name: str, conditions: Conditions) -> bool:
    """The rules are compared first, since loading such a bot loads the solver."""
    if not name.endswith(_SOLVED):
        return False
    rules = rules_bred_for(name, conditions.game.name, BUILT_IN_BOTS)
    if not rules or Conditions.of_genome(conditions.game, rules).settings != conditions.settings:
        return False
    return can_play(name, conditions)


def _from_solved_bot(scheme: Scheme, roster: Roster, hands: int) -> Distance | None:
    """Each player sits alone among copies of the built-in bot that was solved for these very rules."""
    plan, setup = scheme.plan, scheme.plan.setup
    name = next(
        (name for name in built_in_files(plan.game.name) if _is_solved_for(name, plan.conditions)), None
    )
    if name is None:
        return None
    found = find_bot(name, plan.game.name, BUILT_IN_BOTS)
    specs = [*setup.specs, BotSpec(found.bot, found.all_of(Setting), name)]
    setup, count = replace(setup, specs=specs, teams=[*setup.teams, None]), len(roster.players)
    trial = Trial(
        Roster([*roster.players, Player(len(specs) - 1, found.all_of(Gene))], [*roster.names, name]),
        lambda rounds: np.full((rounds, setup.seats - 1), count),
        name,
        plan.unit.name,
    )
    with Workers(setup, 1) as workers, progress(f"Playing {name}", hands) as advance:
        scorer = Scorer(RunLoop(replace(plan, setup=setup), workers), scheme.hands, advance)
        rounds = max(hands // (count * trial.round_hands(scorer)), LEAST_ROUNDS)
        won = trial.estimate(trial.play(scorer, "solved", range(count), rounds))
    won = replace(won, unseen=scorer.unseen(rounds * trial.round_hands(scorer)))
    return Distance(name, list(map(interval, -won.means, won.margins(ALPHA))))
