"""A person's winnings, and what they are without luck where the opponent's policy is known."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from arena.aivat.estimator import Aivat, draws_its_actions, draws_of, suits_aivat
from arena.aivat.policies import Unusable
from arena.cards.streams import derive
from arena.dealer.live_table import LiveTable
from arena.games.stepping import SteppedTable
from arena.hosts.bot_state.adapting import adapts
from arena.players.finding import can_play
from arena.ranking.intervals import ALPHA, margin_of_mean, rounded_alike, unseen_error
from arena.runs.plan import Plan

_OPPONENT = 1
_FEWEST_HANDS = 20
"""For an interval."""


class HumanScore:
    """It follows the hands at a table of its own."""

    def __init__(self, plan: Plan[Any], table: LiveTable) -> None:
        self._plan, self._table, setup = plan, table, plan.setup
        self._won: list[float] = []
        self._without_luck: list[float] = []
        self._aivat, self._problem = None, ""
        is_steady = setup.seats > 1 and not adapts(setup.specs[plan.players[_OPPONENT].spec])
        if suits_aivat(setup) and is_steady and draws_its_actions(setup, plan.players[_OPPONENT]):
            aivat = Aivat(setup, {_OPPONENT: plan.players[_OPPONENT]})
            self._aivat, self._problem = aivat if aivat.policies else None, aivat.unusable.get(_OPPONENT, "")
            self._twin, self._draws = (
                SteppedTable(setup.ruleset, setup.seed),
                draws_of(table.streams[_OPPONENT]),
            )
            self._twin.common["hands"] = table.common["hands"]
            self._rng = np.random.default_rng(derive(setup.seed, "aivat"))

    @property
    def bankroll(self) -> float:
        return sum(self._won)

    def add(self, won: float) -> None:
        """Of the hand that has just ended."""
        if self._aivat:
            self._twin.start_hand(len(self._won))
            actions = iter(self._table.actions)
            try:
                luck = -self._aivat.luck_in(self._twin, _OPPONENT, _OPPONENT, actions, self._draws, self._rng)
                self._without_luck.append(won - luck)
            except Unusable as problem:
                self._aivat, self._problem = None, str(problem)
        self._won.append(won)

    def so_far(self) -> str:
        skill = f", or {sum(self._without_luck):+z,.1f} without luck" if self._aivat else ""
        return f"Bankroll: {self.bankroll:+,.10g}{skill}"

    def conclusion(self) -> Iterator[str]:
        plan = self._plan
        if self._problem:
            yield f"Luck isn't removed, since {plan.names[_OPPONENT]}'s policy {self._problem}."
        if len(self._won) < _FEWEST_HANDS:
            return
        by_the_rules = plan.game.most_at_risk(plan.setup.settings)
        at_risk = max(by_the_rules, max(map(abs, self._won)) * plan.game.parts_of_a_chip)
        yield f"That is {self._in_words(self._won, at_risk)} {plan.unit.name}, with a 95% interval."
        solved = [bot for bot in plan.game.model_bots if can_play(bot, plan.conditions)]
        if self._aivat:
            advice = ""
            if np.var(self._without_luck) > np.var(self._won):
                advice = " Your play left little to luck, so the first figure is the better one."
            yield f"With luck removed, it is {self._in_words(self._without_luck, by_the_rules)}.{advice}"
        elif suits_aivat(plan.setup) and solved:
            yield f"To have most of the luck taken out, play --against {solved[0]}."

    def _in_words(self, chips: list[float], at_risk: float) -> str:
        results = np.array(chips) * self._plan.unit.scale * self._plan.game.parts_of_a_chip
        unseen = unseen_error(at_risk * self._plan.unit.scale, len(results))
        half_width = margin_of_mean(results, unseen, ALPHA)
        width, mean = rounded_alike(half_width, float(results.mean()))
        return f"{mean} ± {width}"
