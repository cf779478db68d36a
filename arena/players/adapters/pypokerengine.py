"""Runs bots written for PyPokerEngine 1.0.1 unchanged."""

import inspect
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, ClassVar

from arena.config.section import Section
from arena.errors import ArenaError
from arena.games.actions import Action
from arena.games.betting.actions import CALL, FOLD, raise_to
from arena.players.adapters.pypokerengine_messages import Messages
from arena.players.adapters.retelling import Adapter, catch_up, require_plain_betting
from arena.players.bot import Bot
from arena.players.declarations import Setting


def adapted_players(module: ModuleType, name: str | None) -> dict[str, type[Bot]]:
    """A bot for the module's setup_ai(), or else for each of its most derived players."""
    base = getattr(sys.modules.get("pypokerengine.players"), "BasePokerPlayer", None)
    players = {
        key: value
        for key, value in vars(module).items()
        if base and inspect.isclass(value) and issubclass(value, base) and value is not base
    }
    own = {key: value for key, value in players.items() if value.__module__ == module.__name__} or players
    makers: dict[str, Any] = {
        key: value
        for key, value in own.items()
        if key == name or not any(value in other.__mro__[1:] for other in own.values())
    }
    if base and callable(getattr(module, "setup_ai", None)) and name in (None, "setup_ai"):
        makers = {"setup_ai": module.setup_ai}
    return {
        key: type(key, (PyPokerEngineBot,), {"_make": staticmethod(maker), "__module__": module.__name__})
        for key, maker in makers.items()
    }


class PyPokerEngineBot(Adapter):
    """The player hears of everything since its last turn just before its next, in the engine's own words."""

    ante = Setting(0)
    _make: ClassVar[Callable[[], Any]]

    @classmethod
    def _fit(cls, own: dict[str, Any], settings: Section) -> dict[str, Any]:
        structures = "no-limit", "pot-limit", "limit"
        require_plain_betting(settings, "A PyPokerEngine bot", structures, "straddles", "big_blind_ante")
        return {"ante": vars(settings)["betting"].ante}

    def begin(self, table: Any) -> None:
        self._messages = Messages(table, self._name, self.ante)
        self._player, self._hand = type(self)._make(), -1
        self._player.set_uuid(self._messages.uuids[table.seat])
        self._player.receive_game_start_message(self._messages.game_info(table))

    def act(self, view: Any) -> Action:
        self._catch_up(view)
        messages = self._messages
        answer = self._player.declare_action(
            messages.valid_actions(view), messages.cards(view.cards), messages.round_state(view, view.seat)
        )
        word, amount = answer if isinstance(answer, tuple | list) and len(answer) == 2 else (None, 0)
        if word == "raise" and not isinstance(amount, dict):
            return raise_to(amount) if amount >= 0 else CALL
        if word not in ("fold", "call"):
            raise ArenaError(f"declare_action returned {answer!r:.80}, not an action and an amount")
        return FOLD if word == "fold" else CALL

    def hand_over(self, result: Any) -> None:
        self._catch_up(result)
        self._player.receive_round_result_message(*self._messages.round_result(result))

    def _catch_up(self, view: Any) -> None:
        messages, player = self._messages, self._player
        if self._hand != view.hand:
            self._hand = view.hand
            messages.start_hand(view)
            player.receive_round_start_message(view.hand + 1, messages.cards(view.cards), messages.seats())
            player.receive_street_start_message(*messages.street_start(view))
            self._deal_up_to(view, view.actions[0].street if view.actions else view.street)
        for move, street in catch_up(messages.moment, view):
            player.receive_game_update_message(*messages.update(view, move))
            self._deal_up_to(view, street)

    def _deal_up_to(self, view: Any, street: int) -> None:
        while self._messages.moment.street < street:
            self._messages.moment.street += 1
            self._player.receive_street_start_message(*self._messages.street_start(view))
