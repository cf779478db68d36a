"""The bot that plays a local best response to another."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from arena.cards.deck import lay_deck
from arena.cards.streams import derive_key
from arena.compiling.kernel import Array
from arena.compiling.pointers import addresses_of
from arena.dealer.asked_bots import AskedBots, begin_sitting
from arena.games.actions import Action
from arena.games.betting.actions import CALL, FOLD
from arena.games.ruleset import Ruleset
from arena.games.stepping import SteppedTable
from arena.players.bot import Bot
from arena.solving.ranges.lines import action_of, raises_to_try
from arena.solving.replies.local_search import SEARCH, add_values
from arena.solving.replies.target_copy import saved_target

_FIRST_STREET = 2
"""Before this one it only calls, or folds to an overbet: winning a small pot at once forgoes a large one."""
_DEALS, _TRIES = 400, 12_000
_PLAIN_BOTS_SHARE = 4
_FEWEST_DEALS = 5


class LocalReply(Bot):
    """It has a copy of its target, in the folder `home`, and asks that what it would do."""

    home: Path

    def act(self, view: Any) -> Action:
        searches = view.street >= _FIRST_STREET
        if not searches and 2 * view.to_call <= view.pot - view.to_call + view.to_call // 2:
            return CALL
        actions = [CALL, FOLD] if view.to_call else [CALL]
        actions += raises_to_try(view) if searches else []
        search = _search_for(self.home, view._ruleset)
        return actions[int(search.values(view, actions, int(self.random() * 2**53)).argmax())]


class _Search:
    """The tables and the target's copies that a search needs, for one set of rules."""

    def __init__(self, home: Path, ruleset: Ruleset) -> None:
        game, (setup, target) = ruleset.game, saved_target(home, ruleset)
        self._bots = AskedBots(setup, [target], np.zeros((1, ruleset.seats), np.int64))
        self._ruleset, self._tables = ruleset, np.repeat(game.new_table(ruleset.settings, ruleset.seats), 3)
        self._pack = ruleset.pack
        self._searches = searches = np.zeros(1, SEARCH)
        share = _PLAIN_BOTS_SHARE if self._bots.needs_python else 1
        searches["game"] = game.addresses
        searches["deals"] = _DEALS // share
        searches["tries"] = _TRIES // share
        searches["start"], searches["table"], searches["line"] = addresses_of(self._tables)

    def values(self, view: Any, actions: list[Action], stream: int) -> Array:
        """What each action wins, added up over the same deals."""
        played = [action_of(move) for move in view.actions]
        unseen, search = self._stack(view, played), self._searches[0]
        search["seat"], search["hand"], search["stream"] = view.seat, view.hand, stream
        begin_sitting(search["game"], self._bots.seats[0], search["start"], derive_key(stream), 0)
        codes = (np.array(each, np.int64).ravel() for each in (played, actions))
        values = np.zeros(len(actions))
        arguments: Any = self._searches, self._bots.seats[0], unseen, *codes, values
        for search["trusting"] in (True, False):
            found = add_values(*arguments)
            self._bots.raise_interrupt()
            if found >= _FEWEST_DEALS:
                break
        return self.values(view, actions, stream) if self._bots.found_shared_state() else values

    def _stack(self, view: Any, played: list[Action]) -> tuple[Array, int]:
        """Plays the hand from a sorted pack, to see where the known cards must lie, and puts them there."""
        probe = SteppedTable(self._ruleset)
        self._rewind(probe.record, view)
        lay_deck(probe.record["deck"], self._pack)
        probe.start_hand(0)
        for action in played:
            probe.play(action)
        known = dict(zip(map(self._pack.index, _seen(probe.view())), _seen(view), strict=True))
        while not probe.over:
            probe.play(CALL)
        rest = iter([card for card in self._pack if card not in known.values()])
        self._rewind(self._tables[0], view)
        lay_deck(
            self._tables[0]["deck"],
            [known[at] if at in known else next(rest) for at in range(len(self._pack))],
        )
        unseen = np.array([place for place in range(len(self._pack)) if place not in known])
        return unseen, int(probe.record["deck"]["dealt"]) - len(known)

    def _rewind(self, table: Any, view: Any) -> None:
        """Makes the table's next hand start as the view's did."""
        betting = self._ruleset.game.common(table)
        shown = self._ruleset.game.common({"spot": np.frombuffer(self._padded(view), view._layout)[0]})
        for name in ("bankrolls", "records", "hands", "big_blind", "rise"):
            betting[name] = shown[name]
        betting["button"] = (view.button - 1) % view.seats

    @staticmethod
    def _padded(view: Any) -> bytes:
        return view._data.ljust(view._layout.itemsize, b"\0")


def _seen(view: Any) -> list[int]:
    return [*view.cards, *getattr(view, "board", ())]


_search_for = cache(_Search)
