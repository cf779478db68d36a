"""Learns a reply to any bot, from its play alone: policy iteration on a table, with rollouts."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from arena.compiling.kernel import Array, dual
from arena.dealer.jobs import Setup
from arena.games.actions import Action
from arena.games.views import Decision
from arena.players.bot import Bot, compiled
from arena.players.declarations import SharedArray
from arena.players.spec import BotSpec, Player
from arena.runs.training import Threads, Trainer
from arena.solving.betting_tree import has_groups
from arena.solving.replies.reply_table import (
    MAX_OPTIONS,
    SHARDS,
    UNKNOWN,
    best_option,
    copy_needed,
    grouped_spot_keys,
    learn_from,
    most_needed,
    open_options,
    spot_keys,
    spread_options,
)
from arena.solving.replies.trials import Trials

_EXPLORATION = 0.1
_MOST_BYTES = 400_000_000
_CALLING = 1


class LearnedReply(Bot):
    """Plays the best option that it has learned for the spot."""

    entries: Any

    @compiled
    def act(self, view: Any) -> Action:
        options = open_options(view)
        return view._option(_or_calling(best_option(self.entries, spot_keys(view, options)), options))


class GroupedReply(Bot):
    """As a LearnedReply, by groups of lines, and with raises from the least to the limit."""

    entries: Any

    @compiled
    def act(self, view: Any) -> Action:
        options = spread_options(view)
        option = best_option(self.entries, grouped_spot_keys(view, options))
        return view._spread_option(_or_calling(option, options))


@dual
def _or_calling(option: int, options: int) -> int:
    if option == UNKNOWN:
        option = _CALLING
        while not options >> option & 1:
            option = (option + 1) % MAX_OPTIONS
    return option


def has_buckets(view: type[Decision]) -> bool:
    return view._history is not Decision._history and len(view._MENU) < MAX_OPTIONS


class Learner(Trainer):
    """Later steps weigh more, since what follows a decision is played better by then."""

    def __init__(self, setup: Setup, target: Player, sitting_hands: int, hands: int) -> None:
        width = len(setup.ruleset.game.view_type._MENU) + 2
        slots = min(_MOST_BYTES // (12 + 4 * width), max(hands, 100_000)) // SHARDS
        shape = SHARDS, 1 << slots.bit_length() - 1
        self.arrays = {
            "entries": np.zeros(shape, np.int64),
            "parents": np.zeros(shape, np.int32),
            "sums": np.zeros((*shape, width), np.float32),
            "sizes": np.zeros(SHARDS, np.int64),
            "recent": np.zeros(2),  # the chips won, and the hands, since the last measurement
        }
        entries = SharedArray(lambda: self.arrays["entries"], np.int64, 2)
        base = GroupedReply if has_groups(setup.ruleset) else LearnedReply
        spec = BotSpec(type("Learning", (base,), {"entries": entries}), {})
        reply = Player(len(setup.specs), {})
        self.trials = Trials(
            replace(setup, specs=[*setup.specs, spec]), reply, target, sitting_hands, "learn"
        )
        self.trials.sittings["exploration"] = _EXPLORATION

    def step(self, number: int, pool: Threads) -> int:
        hands = self.trials.play(number, pool)
        pool.map(partial(self._learn, float(number), pool.size), range(pool.size))
        self.arrays["recent"] += self.trials.sittings["won"].sum(), hands
        return hands

    def measure(self, steps: int, work: int) -> float:
        won, hands = self.arrays["recent"]
        self.arrays["recent"][:] = 0
        return won / max(hands, 1)

    def reply(self) -> dict[str, Array]:
        """The table, without the keys that change nothing."""
        entries, parents = self.arrays["entries"], self.arrays["parents"]
        kept = np.zeros((SHARDS, 2 << most_needed(entries, parents).bit_length()), np.int64)
        copy_needed(entries, parents, kept)
        return {"entries": kept}

    def _learn(self, weight: float, threads: int, thread: int) -> None:
        tables = tuple(self.arrays[name] for name in ("entries", "parents", "sums", "sizes"))
        estimates = np.zeros(MAX_OPTIONS)
        for decisions in self.trials.decisions():
            learn_from(decisions, weight, tables, thread, threads, estimates)
