"""Pairs of bots whose results hang on rare big pots, and matches between them that leave no folder."""

from collections.abc import Iterator
from typing import Any

from arena import CALL, FOLD, RAISE, Action, Bot, HoldemView, Setting, compiled, raise_to
from arena.config.document import open_config
from arena.parallel.workers import Workers
from arena.ranking.competition import Competition
from arena.ranking.config import TournamentConfig
from arena.ranking.stage import Stage
from arena.runs.plan import make_plan


class Shover(Bot):
    """Goes all in before the flop above one quality, and folds to a bet below another."""

    shoves_above = Setting(0.0)
    folds_below = Setting(0.0)

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.street == 0 and view.quality > self.shoves_above and view.can_raise:
            return raise_to(view.max_raise_to)
        return FOLD if view.to_call and view.quality < self.folds_below else CALL


class Trapper(Bot):
    """Raises the most that it may with a very strong hand, on any street, and otherwise calls."""

    above = Setting(84.0)

    @compiled
    def act(self, view: HoldemView) -> Action:
        if view.quality > self.above and view.can_raise:
            return raise_to(view.max_raise_to) if view.max_raise_to > view.min_raise_to else RAISE
        return CALL


class AcesOnly(Bot):
    """Raises on every street with a pair of aces in the hole, and otherwise calls."""

    @compiled
    def act(self, view: HoldemView) -> Action:
        has_aces = view.cards[0].rank == 14 and view.cards[1].rank == 14
        return RAISE if has_aces and view.can_raise else CALL


def shover(name: str, shoves_above: float, folds_below: float) -> dict[str, Any]:
    return {
        "bot": Shover,
        "name": name,
        "settings": {"shoves_above": shoves_above, "folds_below": folds_below},
    }


ALWAYS, ACES = shover("always", 0, 0), shover("aces", 100, 84)
"""The first shoves every hand and wins the blinds. The second calls only with aces."""
DEEP = {"structure": "no-limit", "stack": 1000}


def matches(config: dict[str, Any], count: int, more_hands: int = 0) -> Iterator[Stage]:
    """Each has deals of its own. With `more_hands`, one that has no winner is extended up to five times."""
    plan = make_plan(open_config({"game": "holdem", "seed": 1} | config), TournamentConfig)
    with Workers(plan.setup, 1) as workers:

        def play_out(stage: Stage) -> None:
            for job in stage.jobs(plan.setup.seed):
                if stage.add(job, workers.dealer.play(job)):
                    stage.end_if_done(out_of_time=False)
                if stage.ended_by:
                    return

        for number in range(count):
            stage = Competition(plan, plan.players, f"match {number}").next_stage([])
            play_out(stage)
            while more_hands and stage.winner() is None and len(stage.legs) <= 5:
                stage.extend(more_hands)
                play_out(stage)
            yield stage
