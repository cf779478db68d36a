"""Sets up batches of sittings in which one bot's decisions are tried against a table of another."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

import numpy as np

from arena.cards.streams import derive, derive_key
from arena.compiling.kernel import Array
from arena.compiling.pointers import addresses_of, record_caster
from arena.dealer.asked_bots import AskedBots
from arena.dealer.jobs import Setup
from arena.games.view_functions import compile_for
from arena.hosts.global_generators import globals_seeded
from arena.players.spec import Player
from arena.runs.training import NO_THREADS, Threads
from arena.solving.replies.reply_table import grouped_spot_keys, open_options, spot_keys, spread_options
from arena.solving.replies.rollouts import DECISION, SITTING, play_sitting

_LEAST_SITTINGS = 16
_DECISIONS_A_HAND = 12
UNSEEN = -1
"""The strength of cards that the seat hasn't looked at."""
_MOST_HANDS = 1000
_decision_at = record_caster(DECISION)
view_at: Any = None
view_offset = 0


def describe(table: int, address: int) -> int:
    view, decision = view_at(table + view_offset), _decision_at(address)
    decision.spot, decision.strength = view._spot(), view._strength if view._sees_strength else UNSEEN
    is_grouped = view._has_groups
    decision.open = spread_options(view) if is_grouped else open_options(view)
    for index in range(view._menu_size + 1):
        decision.options[index] = (view._spread_option(index) if is_grouped else view._option(index)).code
    keys = grouped_spot_keys(view, decision.open) if is_grouped else spot_keys(view, decision.open)
    for level, key in enumerate(keys):
        decision.keys[level] = key
    return 0


class Trials:
    """The reply sits alone among copies of the target, in each seat equally often."""

    def __init__(self, setup: Setup, reply: Player, target: Player, hands: int, stage: str) -> None:
        """`hands` is the length of a sitting. Each stage has deals of its own."""
        game, seats, hands = setup.ruleset.game, setup.seats, min(hands, _MOST_HANDS)
        count = -(-_LEAST_SITTINGS // seats) * seats
        self.reply_seats = np.arange(count) % seats
        self.bots = AskedBots(setup, [reply, target], 1 - np.eye(seats, dtype=np.int64)[self.reply_seats])
        self._seed = derive(setup.seed, stage)
        self._tables = np.repeat(game.new_table(setup.settings, seats), 1 + 3 * count)
        self._tables["deck"]["key"] = derive_key(self._seed, "deals")
        blank, *others = addresses_of(self._tables)
        self.sittings = sittings = np.zeros(count, SITTING)
        sittings["game"], sittings["describe"] = game.addresses, compile_for(game, describe).address
        sittings["blank"], sittings["hands"], sittings["subject"] = blank, hands, self.reply_seats
        sittings["table"], sittings["dealt"], sittings["line"] = np.reshape(others, (3, count))
        sittings["bot_key"] = derive_key(self._seed, "bots")
        self._decisions = np.zeros((count, hands * _DECISIONS_A_HAND), DECISION)

    def play(self, batch: int, pool: Threads) -> int:
        """Returns the number of hands. Plain Python bots are asked in this thread, in one order."""
        count, plain = len(self.sittings), self.bots.needs_python
        self.sittings["number"] = batch * count + np.arange(count)
        with globals_seeded(derive(self._seed, "globals", batch)) if plain else nullcontext():
            (NO_THREADS if plain else pool).map(self._play_sitting, range(count))
        if self.bots.found_shared_state():
            return self.play(batch, pool)
        return int(self.sittings["hand"].sum())

    def decisions(self) -> Iterator[Array]:
        """Those of each sitting of the last batch."""
        return (own[:count] for own, count in zip(self._decisions, self.sittings["decisions"], strict=True))

    def _play_sitting(self, place: int) -> None:
        play_sitting(self.sittings, place, self.bots.seats[place], self._decisions[place])
        self.bots.raise_interrupt()
