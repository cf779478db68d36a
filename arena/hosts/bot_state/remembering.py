"""Shows that a bot's play can't depend on earlier hands, or else says why it may.

A bot learns of earlier hands in three ways: from `hand_over`, from its view, and from what it wrote down at
an earlier decision. If it is asked about every spot, and at none reads the sitting or writes anything, then
it meets each hand just as it met the first.
"""

import math
import pickle
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from typing import Any

import numpy as np

from arena.compiling.kernel import Array
from arena.games.compiled_features import listed_features
from arena.games.ruleset import Ruleset
from arena.games.stepping import SteppedTable
from arena.hosts.bot_state.own_code import OwnCode
from arena.hosts.bot_state.pickles import Pickled
from arena.hosts.bot_state.shared import SMALL, SharedState
from arena.hosts.bot_state.variables import Variable
from arena.hosts.compiled.compiler import names_mentioned
from arena.hosts.global_generators import generators_state
from arena.hosts.python import BOT_ERRORS, Host
from arena.players.bot import Bot
from arena.players.methods import ACT, BEGIN
from arena.players.policies import policy_action, total_chance
from arena.players.spec import BotSpec, Genes

DRAWS_IN_POLICY = "its policy draws a random number"
_HEARS_RESULTS = "it has a hand_over"
_ARENAS_OWN = {"_draws", "_reason", "_own_copies"}
_CHANCE = {"random", "_draws", "_stream"}
WATCHED_HANDS = 400
"""The length of sitting that a watched bot is told of."""


def why_compiled_policy_may_vary(spec: BotSpec, ruleset: Ruleset) -> str | None:
    """It can write only to a Memory, so the names that it mentions settle this, in a game of any size.

    The bot's `act` must do nothing but call its policy.
    """
    if spec.defines("hand_over"):
        return _HEARS_RESULTS
    if spec.memories or spec.defines("begin"):
        return "it has a memory"
    names = names_mentioned(spec)
    if read := names.intersection(ruleset.game.view_type._OF_THE_SITTING):
        return f"it reads view.{min(read)}"
    return DRAWS_IN_POLICY if names & _CHANCE else None


def stated_chances(policy: Callable[[Any], Any], view: Any) -> Array | None:
    """Of each entry of the view's menu. None if a bot that drew from them could make a fault."""
    with suppress(*BOT_ERRORS):
        chances, whole = [float(each) for each in policy(view)], np.zeros(len(view._MENU))
        for entry in np.flatnonzero(chances).tolist():
            policy_action(view, entry)
            whole[entry] = chances[entry]
        return whole / total_chance(chances)
    return None


class WatchedHost(Host):
    """Notes whatever its bots read of the sitting, and whatever they change after `begin`."""

    def __init__(self, ruleset: Ruleset, spec: BotSpec, genes: Genes, streams: Sequence[int]) -> None:
        """It seats a bot for each random stream, and calls its `begin`."""
        super().__init__(ruleset, lambda seat: spec.instance(genes, streams[seat]))
        self._reason = _HEARS_RESULTS if spec.defines("hand_over") else None
        self._spec, self._own, self._shared = spec, OwnCode(spec.bot), SharedState(spec.bot)
        self.draws_in_policy = False
        self.looks_after_each_call = True
        """Without that, a change is noticed only if it lasts until `why_it_may_remember`."""
        self._attributes: dict[int, dict[str, Variable]] = {}
        self._pickles: dict[int, Pickled] = {}
        self._view_type = self._watching(ruleset.game.view_type, "view")
        self._views = self.view_over, self._watching(ruleset.game.opening_type, "table")._over, self._views[2]
        table = SteppedTable(ruleset)
        table.common["hands"] = WATCHED_HANDS
        for seat in range(len(streams)):
            self.call_hook(BEGIN, seat, table.opening(seat)._data)

    def view_over(self, data: bytes) -> Any:
        view = self._view_type._over(data)
        view._ruleset = self._ruleset
        return view

    def call(self, bot: Bot, method: int, view: bytes) -> object:
        try:
            with self._own_copies(bot):
                return super().call(bot, method, view)
        finally:
            if method == BEGIN:
                self._note_attributes(bot)
            if self.looks_after_each_call:
                self._look(bot, thorough=method != ACT)

    def policies(self, spots: Iterable[tuple[int, Any]]) -> list[Array | None]:
        """The chances that the bot in each of these seats states for a view."""
        before = self.generators()
        stated = [stated_chances(partial(self._policy, self.bots[seat]), view) for seat, view in spots]
        self.draws_in_policy |= self.generators() != before
        return stated

    def generators(self) -> bytes:
        """It changes whenever a bot draws a random number, from its own stream or a global one."""
        draws = [bot._draws for bot in self.bots.values()]
        return pickle.dumps(draws) + generators_state()

    def why_it_may_remember(self) -> str | None:
        """As a clause. None is a proof, once the bots have been asked about every spot."""
        for bot in self.bots.values():
            self._shared.compare_all_next()
            self._look(bot, thorough=True)
        for label, part in self._foreign():
            pickled = self._pickles.get(id(part)) or Pickled([part])
            if pickled.content is None:
                self._note(f"Arena can't see whether {label} changes")
            elif pickled.has_changed():
                self._note(f"it changes {label}")
        return self._reason

    def dismiss(self) -> None:
        """Leaves the bot's modules and classes as they were."""
        super().dismiss()
        for variable in self._shared.watched:
            variable.restore()

    def _policy(self, bot: Any, view: Any) -> Any:
        try:
            with self._own_copies(bot):
                return bot.policy(self.view_over(view._data))
        finally:
            self._look(bot, thorough=False)

    def _own_copies(self, bot: Bot) -> AbstractContextManager[None]:
        return self._shared.own_copies(bot) if self._shared.copied else nullcontext()

    def _note(self, reason: str) -> None:
        self._reason = self._reason or reason

    def _watching(self, shown: Any, called: str) -> Any:
        def watched(name: str) -> property:
            def read(view: Any) -> Any:
                self._note(f"it reads {called}.{name}")
                return getattr(shown, name).fget(view)

            return property(read)

        members = {name: watched(name) for name in shown._OF_THE_SITTING}
        return type(shown.__name__, (shown,), members | {"__slots__": (), "features": listed_features})

    def _note_attributes(self, bot: Bot) -> None:
        for name in (*self._spec.memories, *self._spec.array_genes):
            getattr(bot, name)  # which makes it
        names = sorted(vars(bot).keys() - _ARENAS_OWN)
        self._attributes[id(bot)] = {name: Variable(bot, name, f"self.{name}", self._own) for name in names}

    def _look(self, bot: Bot, thorough: bool) -> None:
        if self._reason:
            return
        known = self._attributes[id(bot)]
        changed = [f"self.{name}" for name in sorted(vars(bot).keys() - known.keys() - _ARENAS_OWN)]
        for each in known.values():
            if each.snapshot.iterators or each.has_changed(math.inf if thorough else SMALL):
                changed.append(each.label)
        changed += [each.label for each in self._shared.changed(thorough)] + self._shared.names
        if changed:
            self._note(f"it changes {changed[0]}")
        for _, part in self._foreign():
            if id(part) not in self._pickles:
                self._pickles[id(part)] = Pickled([part])

    def _foreign(self) -> list[tuple[str, Any]]:
        """Libraries' objects, which can be compared only by their pickles."""
        variables = [each for own in self._attributes.values() for each in own.values()]
        return [
            (each.label, part) for each in variables + self._shared.watched for part in each.snapshot.foreign
        ]
