"""Runs bots written for PyPokerEngine 1.0.1 unchanged."""

import inspect
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, ClassVar

from arena.cards.poker import poker_value
from arena.config.section import Section
from arena.errors import ArenaError
from arena.games.actions import Action
from arena.games.betting.actions import CALL, FOLD, RAISE, raise_to
from arena.players.adapters.action_stream import Adapter, catch_up, require_plain_betting
from arena.players.adapters.pypokerengine.messages import Engine, Messages
from arena.players.bot import Bot
from arena.players.declarations import Setting
from arena.tracebacks import short_repr
from arena.user_files import import_beside

_BARE_WORDS = {"fold": FOLD, "call": CALL, "raise": RAISE}
"""The answers of a limit fork that courses hand out."""


def adapted_players(module: ModuleType, name: str | None) -> dict[str, type[Bot]]:
    """A bot for the module's setup_ai(), or else for each of its most derived players."""
    base = _base_player(module)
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
    if not makers:
        return {}
    engine = Engine(
        base,
        import_beside(module, "pypokerengine.engine.card").Card,
        import_beside(module, "pypokerengine.engine.hand_evaluator").HandEvaluator,
    )
    members = {"_engine": engine, "__module__": module.__name__}
    return {
        key: type(key, (PyPokerEngineBot,), {"_make": staticmethod(maker), **members})
        for key, maker in makers.items()
    }


def _base_player(module: ModuleType) -> Any:
    """From the copy of the engine beside the module, if it has loaded one, or else from the installed one."""
    beside = ".".join([*module.__name__.split(".")[:2], "pypokerengine.players"])
    players = sys.modules.get(beside) or sys.modules.get("pypokerengine.players")
    return getattr(players, "BasePokerPlayer", None)


class PyPokerEngineBot(Adapter):
    """The player hears of everything since its last turn just before its next, in the engine's own words."""

    ante = Setting(0)
    _engine: ClassVar[Engine]
    _make: ClassVar[Callable[[], Any]]

    @classmethod
    def _fit(cls, own: dict[str, Any], settings: Section) -> dict[str, Any]:
        structures = "no-limit", "pot-limit", "limit"
        require_plain_betting(settings, "A PyPokerEngine bot", structures, "straddles", "big_blind_ante")
        return {"ante": vars(settings)["betting"].ante}

    def begin(self, table: Any) -> None:
        self._messages = Messages(table, self._name, self.ante, self._engine)
        self._player, self._hand = type(self)._make(), -1
        if not hasattr(self._player, "receive_notification"):  # setup_ai() may return any object
            own, self._player = self._player, self._engine.base_player()
            methods = [name for name in vars(self._engine.base_player) if name[0] != "_"]
            vars(self._player).update({name: getattr(own, name) for name in methods if hasattr(own, name)})
        self._player.set_uuid(self._messages.uuids[table.seat])
        self._player.receive_notification(self._messages.game_start(table))

    def act(self, view: Any) -> Action:
        self._catch_up(view)
        answer = self._player.respond_to_ask(self._messages.ask(view))
        if isinstance(answer, str) and answer in _BARE_WORDS:
            return _BARE_WORDS[answer]
        word, amount = answer if isinstance(answer, tuple | list) and len(answer) == 2 else (None, 0)
        if word == "raise" and not isinstance(amount, dict):
            return raise_to(amount) if amount >= 0 else CALL
        if word not in ("fold", "call"):
            raise ArenaError(f"declare_action returned {short_repr(answer)}, not an action and an amount")
        return FOLD if word == "fold" else CALL

    def hand_over(self, result: Any) -> None:
        self._catch_up(result)
        self._player.receive_notification(self._messages.round_result(result))

    def _catch_up(self, view: Any) -> None:
        messages, notify = self._messages, self._player.receive_notification
        if self._hand != view.hand:
            self._hand = view.hand
            messages.start_hand(view)
            notify(messages.round_start(view))
            notify(messages.street_start(view))
            self._deal_up_to(view, view.actions[0].street if view.actions else view.street)
        for move, street in catch_up(messages.so_far, view):
            notify(messages.update(view, move))
            self._deal_up_to(view, street)

    def _deal_up_to(self, view: Any, street: int) -> None:
        while self._messages.so_far.street < street:
            self._messages.so_far.street += 1
            self._player.receive_notification(self._messages.street_start(view))


def warm_up() -> None:
    """Loads the code that ranks a showdown's hands, which a confined process couldn't read."""
    poker_value(0b11111)
