"""Shows that a bot's play can't depend on earlier hands, or else says why it may.

A bot learns of earlier hands in three ways: from `hand_over`, from its view, and from what it wrote down at
an earlier decision. If it is asked about every spot, and at none reads the sitting or writes anything, then
it meets each hand just as it met the first.
"""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from arena.games.ruleset import Ruleset
from arena.hosts.bot_state.own_code import OwnCode
from arena.hosts.bot_state.pickles import Pickled
from arena.hosts.bot_state.shared import SMALL, SharedState
from arena.hosts.bot_state.variables import Variable
from arena.hosts.compiled.compiler import names_mentioned
from arena.hosts.python import Host
from arena.players.bot import Bot
from arena.players.methods import ACT, BEGIN
from arena.players.spec import BotSpec

DRAWS_IN_POLICY = "its policy draws a random number"
_HEARS_RESULTS = "it has a hand_over"
_ARENAS_OWN = {"_draws", "_reason", "_own_copies"}


def why_compiled_code_may_remember(spec: BotSpec, ruleset: Ruleset) -> str | None:
    """It can write only to a Memory, so the names that it mentions settle this, in a game of any size."""
    if spec.defines("hand_over"):
        return _HEARS_RESULTS
    if spec.memories or spec.defines("begin"):
        return "it has a memory"
    read = names_mentioned(spec).intersection(ruleset.game.view_type._OF_THE_SITTING)
    return f"it reads view.{min(read)}" if read else None


class WatchedHost(Host):
    """Notes whatever its bots read of the sitting, and whatever they change after `begin`."""

    def __init__(self, ruleset: Ruleset, spec: BotSpec, new_bot: Callable[[int], Bot]) -> None:
        super().__init__(ruleset, new_bot)
        self._reason = _HEARS_RESULTS if spec.defines("hand_over") else None
        self._spec, self._own, self._shared = spec, OwnCode(spec.bot), SharedState(spec.bot)
        self.draws_in_policy = False
        self._attributes: dict[int, dict[str, Variable]] = {}
        self._pickles: dict[int, Pickled] = {}
        self._view_type = self._watching(ruleset.game.view_type, "view")
        self._views = self.view_over, self._watching(ruleset.game.opening_type, "table")._over, self._views[2]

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
            self._look(bot, thorough=method != ACT)

    def policy(self, bot: Any, view: bytes) -> Any:
        draws = bot._draws
        try:
            with self._own_copies(bot):
                return bot.policy(self.view_over(view))
        finally:
            self.draws_in_policy |= bot._draws != draws
            self._look(bot, thorough=False)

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
        return type(shown.__name__, (shown,), members | {"__slots__": ()})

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
