"""Watches a setup's bots for state that their sittings share."""

from collections.abc import Iterable

from arena.hosts.bot_state.shared import SharedState
from arena.hosts.bot_state.variables import Variable
from arena.players.bot import Bot
from arena.players.methods import METHODS
from arena.players.spec import BotSpec


class SharedStateFound(Exception):
    """What was played since the bots were made is void, and is to be played again after `keep_apart`."""

    def __init__(self, changes: dict[SharedState, list[Variable]]) -> None:
        self._changes = changes

    def keep_apart(self) -> None:
        for state, changed in self._changes.items():
            state.keep_apart(changed)


class SharingBots:
    """Machine code can't change a variable, so only bots with some plain Python are watched."""

    def __init__(self, specs: Iterable[BotSpec] = ()) -> None:
        self._specs = [spec for spec in specs if _runs_python(spec)]
        states = {bot: SharedState(bot) for bot in dict.fromkeys(spec.bot for spec in self._specs)}
        self.states: dict[type[Bot], SharedState] = {
            bot: state for bot, state in states.items() if state.watched or state.copied
        }

    @property
    def found(self) -> dict[str, list[str]]:
        """The variables of which each instance has its own copy, by the name of the bot."""
        return {
            spec.name: self.states[spec.bot].names
            for spec in self._specs
            if spec.bot in self.states and self.states[spec.bot].copied
        }

    @property
    def unseen(self) -> dict[str, list[str]]:
        """The variables in which a change wouldn't be noticed, by the name of the bot."""
        states = {spec.name: self.states[spec.bot] for spec in self._specs if spec.bot in self.states}
        return {name: state.unseen for name, state in states.items() if state.unseen}

    @property
    def heavy(self) -> set[type[Bot]]:
        return {bot for bot, state in self.states.items() if state.is_heavy}

    def check(self, thorough: bool = True, may_be_loading: bool = True) -> None:
        """Raises SharedStateFound."""
        changes = {state: state.changed(thorough, may_be_loading) for state in self.states.values()}
        if any(changes.values()):
            raise SharedStateFound({state: changed for state, changed in changes.items() if changed})


def _runs_python(spec: BotSpec) -> bool:
    return any(spec.defines(name) and name not in spec.compiled_methods for name in METHODS)


def add_findings(known: dict[str, list[str]], found: dict[str, list[str]]) -> None:
    for name, variables in found.items():
        known[name] = sorted({*known.get(name, ()), *variables})


def on_shared_state(name: str, variables: list[str], is_slow: bool | None = None) -> str:
    """`is_slow` is None where that isn't known."""
    cost = {
        False: "which is slower",
        True: "and its calls go one at a time",
        None: "which is slower, and if it is a slow bot its calls go one at a time",
    }[is_slow]
    return (
        f"{name} changes {', '.join(variables)}, which all its sittings would share. So each seat of each "
        f"sitting gets a fresh copy, {cost}. If that is a cache, put @functools.cache on the function that "
        "works out its values, and all sittings will share them. Keep any other state in self."
    )


def on_unseen_state(name: str, variables: list[str]) -> str:
    return (
        f"Arena can't see whether {name} changes {', '.join(variables)}, which all its sittings share. "
        "That does no harm for a connection, or a model that is only read. If the bot learns in it, keep it "
        "in self, or the results will depend on the workers."
    )
