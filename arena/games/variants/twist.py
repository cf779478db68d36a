"""What a user writes to change hold'em or brag. See docs/how-to/change-the-rules.md."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from arena.cards.notation import Card
from arena.compiling.kernel import dual
from arena.errors import ArenaError
from arena.games.actions import Action, action_kind, action_with_amount
from arena.games.variants.layout import HIDDEN, PRIVATE, PUBLIC

CHOOSES = action_kind("choose", 8, takes_amount=True)
_TAKEN_NAMES = ("bet", "call", "check", "fold", "raise", "discard", "see", "look")
_LARGEST_CHOICE, _LAST_CHOICE = 10**12, 9


@dataclass(frozen=True)
class Fact:
    """A whole number for each seat, which starts each hand at 0. Hooks read and write `self.name[seat]`."""

    tells_of_cards: bool = False
    """Whether it is meant to give away something of cards that are hidden."""
    _shown_to: ClassVar[int]

    def __getitem__(self, seat: int) -> int:
        raise ArenaError("Facts can be used only in a twist's `deal`, `after_choices` and `pay`.")

    def __setitem__(self, seat: int, value: int) -> None:
        self[seat]


class Hidden(Fact):
    """A number for each seat, which no bot is shown."""

    _shown_to = HIDDEN


class Private(Fact):
    """A number for each seat, of which a bot is shown its own, as `view.name`."""

    _shown_to = PRIVATE


class Public(Fact):
    """A number for each seat, all of which every bot is shown, as `view.name[seat]`."""

    _shown_to = PUBLIC


class Choice(NamedTuple):
    """A decision that every player makes at once, before a round's betting."""

    name: str
    street: int
    most: int | None


def sealed_choice(name: str, street: int = 0, most: int | None = None) -> Callable[[float], Action]:
    """An action, such as `bid`, with which each player names a whole number before that street's betting.
    It runs from 0 to `most`, or by default to the player's stack. Bots aren't shown the others' numbers,
    unless the twist copies them into a fact."""
    if not re.fullmatch("[a-z]+", name) or name in _TAKEN_NAMES:
        raise ArenaError(f"A choice's name is one lower-case word, and none of {', '.join(_TAKEN_NAMES)}.")
    if street not in range(_LAST_CHOICE + 1):
        raise ArenaError(f"A choice's street is a whole number from 0 to {_LAST_CHOICE}, not {street!r}.")
    if most is not None and not (isinstance(most, int) and 1 <= most <= _LARGEST_CHOICE):
        raise ArenaError(f"A choice's `most` is a whole number from 1 to {_LARGEST_CHOICE:,}, not {most!r}.")

    def choose(amount: float) -> Action:
        return action_with_amount(CHOOSES, amount)

    vars(choose)["choice"] = Choice(name, street, most)
    return dual(choose)


class Twist:
    """A change to hold'em or brag. Define only the hooks that differ; they are compiled as a bot's are."""

    extends: ClassVar[str] = "holdem"
    """The game that it changes: "holdem" or "brag"."""
    name: ClassVar[str]
    """What results, and a bot's `game`, call it."""
    seats: ClassVar[range | None] = None
    """The sizes of table that it allows, such as range(2, 3). By default its game's."""
    choice: ClassVar[Any] = None
    """The action that `sealed_choice` made, if the game has an extra decision."""

    def deal(self, hand: Any) -> None:
        """Is called on each street, once its cards are out and before its betting."""

    def usual_choice(self, view: Any) -> float:
        """The choice of a bot that doesn't know the twist, or that answers CALL. By default 0."""
        return 0

    def after_choices(self, hand: Any) -> None:
        """Is called once everyone has chosen."""

    def board_goes_on(self, board: Sequence[Card], last: Card) -> bool:
        """In hold'em, whether another card and another round of betting follow a board of five or more."""
        return False

    def strength(self, cards: Sequence[Card], board: Sequence[Card], usual: int) -> int:
        """A hand's strength at a showdown, from 0 up, given its `usual` one. The highest wins."""
        return usual

    def pay(self, hand: Any) -> None:
        """Is called once the pots have been paid."""


def has_hook(twist: Twist, hook: str) -> bool:
    return getattr(type(twist), hook) is not getattr(Twist, hook)


def facts_of(twist: Twist) -> dict[str, Fact]:
    members = {name: each for base in reversed(type(twist).__mro__) for name, each in vars(base).items()}
    return {name: each for name, each in members.items() if isinstance(each, Fact)}


def choice_of(twist: Twist) -> Choice | None:
    action = type(twist).choice
    if action is not None and not hasattr(action, "choice"):
        raise ArenaError("A twist's `choice` is what sealed_choice() gives.")
    return action and action.choice
