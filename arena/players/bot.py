"""The class that every bot extends."""

import inspect
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from arena.cards.streams import uniform
from arena.errors import suggestion
from arena.games.actions import Action
from arena.players.declarations import Declaration, Gene, Setting
from arena.players.policies import drawn_index, open_action, policy_action

Method = TypeVar("Method", bound=Callable[..., Any])
Kind = TypeVar("Kind", bound=Declaration)
_DRAWS_IN_A_HAND = 32
"""In bits."""


class Bot:
    """A player. One instance plays one seat for one sitting.

    Define `act(view)` or `policy(view)`, and if you need them `begin(table)` and `hand_over(result)`.
    `policy` gives a chance for each of the view's numbered actions, and `act` then draws from those.
    """

    game: ClassVar[str | tuple[str, ...] | None] = None
    """The game or games that it plays; None for any."""
    folder: ClassVar[Path]
    """The folder of the bot's own file, for its data."""
    _one_sitting_at_a_time: ClassVar[bool] = False
    _described_as_adapting: ClassVar[bool] = False
    """For a bot whose code can't be read, since it is in the sandbox."""
    _unfit: ClassVar[str | None] = None
    """Why it is disqualified before it plays, if it is."""
    _unconfinable: ClassVar[str | None] = None
    """Why a sandboxed tournament refuses it, if it does."""
    _made_for: ClassVar[str | None] = None
    """The only house rules that it can play, in words: "" for the ordinary ones, or None for any."""
    _source: ClassVar[Any]
    """Where it was loaded from."""
    _name = ""
    _stream = 0
    _draws = 0

    def __init_subclass__(cls) -> None:
        file = getattr(sys.modules.get(cls.__module__), "__file__", None)
        if "folder" not in vars(cls):
            cls.folder = Path(file).resolve().parent if file else Path.cwd()
        policy = inspect.getattr_static(cls, "policy", None)
        if inspect.isfunction(policy) and cls.act in (Bot.act, _draw, _draw_compiled):
            cls.act = _draw_compiled if is_compiled(policy) else _draw  # type: ignore[method-assign]

    def __init__(self, **values: Any) -> None:
        """Takes genes and settings by name, for trying a bot by hand. The dealer sets them itself."""
        known: dict[str, Gene | Setting] = {**declared(type(self), Gene), **declared(type(self), Setting)}
        for name, value in values.items():
            if name not in known:
                raise TypeError(
                    f"{type(self).__name__} has no gene or setting {name!r}. {suggestion(name, known)}"
                )
            setattr(self, name, known[name].for_bot(known[name].check(value)))

    def act(self, view: Any) -> Any:
        """Gives an Action. It may be `async`."""
        raise NotImplementedError

    def random(self) -> float:
        """A number from 0 up to 1, from a stream of this instance's own that the run's seed decides."""
        self._draws += 1
        return uniform(self._stream, self._draws)

    def restart_random(self, hand: int) -> None:
        """Makes the numbers that `random` gives next depend only on the hand's number, not on earlier play.

        Called before each hand, it lets evolution compare two genomes with less noise.
        """
        self._draws = hand << _DRAWS_IN_A_HAND

    def explain(self, *parts: object) -> None:
        """Says why it decides as it does, for `arena replay` and `arena leaks`. The parts are joined as
        `print` joins them, with fractions to two decimals."""
        self._reason = " ".join(f"{each:z.2f}" if isinstance(each, float) else str(each) for each in parts)

    @classmethod
    def _fit(cls, own: dict[str, Any], settings: Any) -> dict[str, Any]:
        """An adapter refuses a game's settings that it can't express, and returns those that it needs."""
        return {}

    @classmethod
    def _refusal(cls, conditions: Any) -> str | None:
        """Why it can't play at such a table, if it can't, in words that read on from its name."""
        if cls._made_for in (None, conditions.house_rules):
            return None
        made, played = (rules or "the ordinary rules" for rules in (cls._made_for, conditions.house_rules))
        return f"was made for {made}, and can't play with {played}"

    @classmethod
    def _suits(cls, bred_for: Any, played: Any) -> bool:
        """Whether a genome of it that names the first conditions is at home under the second."""
        return str(bred_for) == str(played)

    @classmethod
    def _connects_to_us(cls, own: Mapping[str, Any]) -> bool:
        """Whether, with these settings, it plays all its sittings over one connection to this process."""
        return False

    @classmethod
    def _end_run(cls) -> None:
        """Ends whatever an adapter kept from one sitting to the next."""

    def _leave(self) -> None:
        """Ends whatever an adapter started for its sitting."""


def compiled(method: Method) -> Method:
    """Marks a bot's `act`, a hook or a helper function to be compiled to machine code by numba."""
    method.__dict__["_arena_compiled"] = True
    return method


def is_compiled(function: object) -> bool:
    return getattr(function, "_arena_compiled", False) is True


def _draw(self: Any, view: Any) -> Action:
    return policy_action(view, drawn_index(self.policy(view), self.random()))


@compiled
def _draw_compiled(self: Any, view: Any) -> Action:
    return open_action(view, drawn_index(self.policy(view), self.random()))


def draws_from_policy(bot: type[Bot]) -> bool:
    return bot.act in (_draw, _draw_compiled)


def states_its_policy(bot: type[Bot]) -> bool:
    """A policy that it inherits says nothing of an `act` of its own."""
    nearest = next(vars(base) for base in bot.__mro__ if vars(base).keys() & {"act", "policy"})
    return draws_from_policy(bot) or inspect.isfunction(nearest.get("policy"))


def declared(bot: type[Bot], kind: type[Kind]) -> dict[str, Kind]:
    """A class's declarations of one kind, in the order that they were written, its bases' first."""
    members = {name: member for base in reversed(bot.__mro__) for name, member in vars(base).items()}
    return {name: member for name, member in members.items() if isinstance(member, kind)}


def summary(bot: type[Bot]) -> str:
    """The first paragraph of its own docstring."""
    return " ".join(inspect.cleandoc(bot.__doc__ or "").split("\n\n")[0].split())
