"""What a bot is shown in every game."""

import inspect
import re
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar, Protocol

import numpy as np

import arena.cards.card_type  # noqa: F401  (makes Card known to numba)
from arena.cards.streams import Seed
from arena.compiling.kernel import Array
from arena.compiling.record_views import RecordView, stored
from arena.errors import ArenaError
from arena.games.actions import CLOSED, KIND_MASK, Action
from arena.games.compiled_features import features_of
from arena.games.features import USUAL_BET_SIZES, new_features
from arena.games.observation import as_numbers
from arena.games.stated_actions import UnclearSize, actions_meant
from arena.games.table import PUBLIC_RECORD
from arena.games.wording import plain_words, without_amount

_QUOTED = 200
HOW_TO_ASK = (
    "Prose isn't read: ask for the action and its size alone, in <action></action> tags, "
    'after "Final answer:", or in JSON by view.action_schema().'
)


class PublicRecord(RecordView, layout=PUBLIC_RECORD):
    """What anyone at the table could have noted about a player."""

    __slots__ = ()
    hands: int = stored()
    """The hands that it has been dealt."""
    winnings: int = stored()
    """In chips."""
    decisions: int = stored()
    """The decisions that it has made."""
    entered: int = stored()
    """Hands in which it put in chips by choice."""
    raises: int = stored()
    """Bets and raises."""
    folds: int = stored()
    """The hands that it has given up."""
    showdowns: int = stored()
    """The showdowns that it has reached."""
    bluffs: int = stored()
    """Showdowns at which it showed a quality below 50 after betting or raising in the last round."""

    @property
    def raise_rate(self) -> float:
        """The share of its decisions, from 0 to 1."""
        return self.raises / max(self.decisions, 1)

    @property
    def fold_rate(self) -> float:
        """The share of its decisions, from 0 to 1."""
        return self.folds / max(self.decisions, 1)

    @property
    def bluff_rate(self) -> float:
        """The share of its showdowns, from 0 to 1."""
        return self.bluffs / max(self.showdowns, 1)


class Seated(RecordView):
    """The base of a game's views, and all of what `begin` is given unless the game adds to it."""

    __slots__ = ()
    __eq__, __hash__ = object.__eq__, object.__hash__
    _OF_THE_SITTING: ClassVar[tuple[str, ...]] = ("hand", "hands", "records")
    """The attributes that tell of more than the hand in play."""
    seat: int = stored()
    """One's own seat, from 0. It stays the same throughout a sitting."""
    seats: int = stored()
    """How many seats the table has."""
    hand: int = stored()
    """The number of the hand in this sitting, from 0."""
    hands: int = stored()
    """How many hands the sitting lasts."""
    records: Sequence[PublicRecord] = stored(item=PublicRecord, length="seats")
    """Each seat's public record."""


class _Ruleset(Protocol):
    """What a decision asks of the ruleset that made it."""

    @property
    def in_words(self) -> str: ...

    def imagine(self, view: "Decision", seed: Seed | None) -> Any: ...


class Decision(Seated):
    """The base of what `act` is given. Its `str` describes the spot in words."""

    __slots__ = ("_ruleset",)
    _ruleset: _Ruleset

    _MENU: ClassVar[tuple[str, ...]] = ()
    """Every choice that the game can offer, in lower-case words. A learning agent picks one by its index."""
    _SYNONYMS: ClassVar[Mapping[str, str]] = {}
    """Other words for entries of the menu, which `action_from` then reads."""
    _menu_size: int

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        size = len(cls._MENU)
        cls._menu_size = property(lambda self: size)  # type: ignore[assignment]  # compiled code can't read _MENU

    @property
    def key(self) -> Hashable:
        """A dictionary's key for this spot. Two keys are equal only where the seat can't tell the spots
        apart."""
        return self._key()

    def imagine(self, seed: Seed | None = None) -> Any:
        """A hand that fits this view, in which the unseen cards are drawn afresh."""
        return self._ruleset.imagine(self, seed)

    def _key(self) -> Hashable:
        """What `view.key` gives: by default all the view's attributes of this hand. A game overrides it to
        count seats from the button, so that a key serves in any hand."""
        return tuple(
            _plain(getattr(self, name)) for name in self._attributes() if name not in self._OF_THE_SITTING
        )

    @classmethod
    def _attributes(cls) -> list[str]:
        return [name for name in super()._attributes() if getattr(cls, name) is not Decision.key]

    def _menu_action(self, index: int) -> Action:
        """That entry of the menu if the rules would accept it now, unadjusted; or else CLOSED."""
        raise NotImplementedError

    def _option(self, index: int) -> Action:
        """What a reply may try: the menu without repeats or plain blunders, and one entry beyond its end."""
        return self._menu_action(index) if index < self._menu_size else CLOSED

    def _stated_action(self, index: int) -> Action:
        """What a policy's chance for an entry of the menu stands for."""
        return self._menu_action(index)

    @property
    def _has_groups(self) -> bool:
        """Whether the lines of play are too many to tell apart, so that solvers and replies group them."""
        return False

    def _groups(self) -> tuple[int, int, int, int]:
        """Numbers for the play so far. Each tells more lines apart, given those before it."""
        return 0, 0, 0, 0

    def _spread_option(self, index: int) -> Action:
        """As `_option`, where lines are grouped: its raises are spread over all the sizes allowed."""
        return self._option(index)

    def _bucket(self, steps: int, detail: int) -> int:
        """A number for the group of one's hand, from 0, which may be finer as `detail` goes from 0 to 3.
        With `_history`, it lets replies be learned."""
        raise NotImplementedError

    @property
    def _strength(self) -> float:
        """From 0 to 100, where a game has such a figure."""
        return 0.0

    @property
    def _sees_strength(self) -> bool:
        """False where that figure only stands in for cards that one hasn't looked at."""
        return True

    def _history(self) -> int:
        """A hash of the public play so far."""
        raise NotImplementedError

    def _summary(self) -> int:
        """A number for what matters most of that play, shared by many histories."""
        return 0

    def _spot(self) -> int:
        """A small number for the kind of decision."""
        return 0

    @classmethod
    def _lists_choices(cls) -> bool:
        has_entries = bool(cls._MENU) and cls._menu_action is not Decision._menu_action
        return has_entries or cls._choices is not Decision._choices

    @classmethod
    def _has_menu(cls) -> bool:
        return bool(cls._MENU) and cls._lists_choices()

    @classmethod
    def _require_menu(cls) -> None:
        if not cls._has_menu():
            raise ArenaError(
                f"This needs a list of the game's actions, and {cls.__name__} has none. Give it `_MENU`, "
                "their names, and `_menu_action(index)`, which gives each one's action."
            )

    def _choices(self) -> dict[str, Action]:
        """The open entries. A game may define this instead of `_menu_action`, which has to compile."""
        self._require_menu()
        return {
            words: action
            for index, words in enumerate(self._MENU)
            if (action := self._menu_action(index)) != CLOSED
        }

    def _read(self, words: str) -> Action | None:
        """Reads a whole command. A game extends this where an action takes an amount, or cards."""
        for named in (words, without_amount(words)):
            meaning = self._SYNONYMS.get(named, named)
            action = self._choice(meaning) if meaning in self._MENU else None
            if action is not None:
                return action
        return None

    def _choice(self, words: str) -> Action | None:
        """As `_choices().get(words)`, without working out the others."""
        if type(self)._choices is not Decision._choices or words not in self._MENU:
            return self._choices().get(words)
        action = self._menu_action(self._MENU.index(words))
        return None if action == CLOSED else action

    def action_from(self, text: str) -> Action:
        """The action that a reply states in JSON, in tags, as a final answer or alone. Prose is an error."""
        if not isinstance(text, str):
            hint = " Is an `await` missing?" if inspect.isawaitable(text) else ""
            raise ArenaError(f"action_from takes a text, and was given a {type(text).__name__}.{hint}")
        quoted = repr(text if len(text) <= _QUOTED else f"...{text[-_QUOTED:]}")
        try:
            meant = self._meant_by(text)
        except UnclearSize:
            raise ArenaError(f"{quoted} gives a size that can't be worked out. {HOW_TO_ASK}") from None
        if len(meant) == 1:
            return meant[0]
        if meant:
            raise ArenaError(f"{quoted} could mean {' or '.join(map(self._words_for, meant[:4]))}.")
        choices = ", ".join(self._choices())
        raise ArenaError(f"{quoted} names no action that is open here: {choices}. {HOW_TO_ASK}")

    def _meant_by(self, reply: str) -> list[Action]:
        return actions_meant(reply, self._read)

    def describe_game(self) -> str:
        """The game, its seats, its structure and its stakes, in words for a prompt."""
        return self._ruleset.in_words

    def action_schema(self) -> dict[str, Any]:
        """A JSON Schema of the legal replies, for structured output. `action_from` reads them."""
        properties = {
            "reason": {"type": "string"},
            "action": {"type": "string", "enum": list(self._choices())},
        }
        properties |= self._amount_schema()
        return {
            "type": "object",
            "properties": properties,
            "required": list(properties),
            "additionalProperties": False,
        }

    def _amount_schema(self) -> dict[str, Any]:
        return {}

    def _words_for(self, action: Action) -> str:
        """Such as action_from reads back."""
        spelled = " ".join(re.split(r"[_()]", repr(action).lower())).strip()
        if not self._lists_choices():
            return spelled
        has_amount = action.code > KIND_MASK and self._read(plain_words(spelled)) == action
        return (
            spelled
            if has_amount
            else next((words for words, each in self._choices().items() if each == action), spelled)
        )

    def observation(self) -> dict[str, Array]:
        """As in the game's PettingZoo environment: numbers for the spot, and a mask of the open actions."""
        choices = self._choices()
        return {
            "observation": self._as_numbers(),
            "action_mask": np.array([words in choices for words in self._MENU], np.int8),
        }

    def _as_numbers(self) -> Array:
        return as_numbers(self)

    def features(self) -> Array:
        """What `arena.vector_env` shows an agent: numbers from 0 to 1, which `feature_names` names."""
        return features_of(self)

    def feature_names(self) -> list[str]:
        """A name for each of `features`."""
        features = new_features()
        self._put_features(features)
        return list(features)

    def _put_features(self, features: Any) -> None:
        """The same names at every decision at one kind of table. See features.py."""
        raise ArenaError("This game's view has no features. Use view.observation() and arena.pettingzoo_env.")

    @classmethod
    def _sized_menu(cls, bet_sizes: Sequence[float]) -> tuple[str, ...]:
        """The menu with other sizes of bet, in a game whose bets go by the pot."""
        return cls._MENU

    def _sized_action(self, index: int, bet_sizes: Sequence[float]) -> Action:
        return self._menu_action(index)

    def action_mask(self, bet_sizes: Sequence[float] = USUAL_BET_SIZES) -> Array:
        """Whether each numbered action is open. `bet_sizes` are shares of the pot."""
        self._require_menu()
        numbers = range(len(self._sized_menu(bet_sizes)))
        return np.array([self._numbered(index, bet_sizes) != CLOSED for index in numbers])

    def is_open(self, index: int) -> bool:
        """Whether `policy` may give a chance to the action with this number. Compiled bots can ask it too."""
        return 0 <= index < self._menu_size and self._stated_action(index) != CLOSED

    def action_at(self, index: int, bet_sizes: Sequence[float] = USUAL_BET_SIZES) -> Action:
        """The action with this number in the game's environments."""
        self._require_menu()
        is_listed = 0 <= index < len(self._sized_menu(bet_sizes))
        action = self._numbered(index, bet_sizes) if is_listed else CLOSED
        if action == CLOSED:
            raise ArenaError(f"Action {index} isn't open here. See the observation's action_mask.")
        return action

    def _numbered(self, index: int, bet_sizes: Sequence[float]) -> Action:
        if type(self)._choices is not Decision._choices:
            return self._choices().get(self._MENU[index], CLOSED)
        return self._sized_action(int(index), bet_sizes)


def _plain(value: Any) -> Hashable:
    if isinstance(value, RecordView):
        value = [getattr(value, name) for name in value._attributes()]
    return tuple(map(_plain, value)) if isinstance(value, tuple | list) else value


class Result(Seated):
    """The base of what `hand_over` is given."""

    __slots__ = ()
    winnings: Sequence[int] = stored("won", length="seats")
    """Each seat's gain in this hand, in chips; negative for a loss."""

    @property
    def won(self) -> int:
        """One's own gain in this hand."""
        return self.winnings[self.seat]

    def __str__(self) -> str:
        return f"Seat {self.seat} {'wins' if self.won >= 0 else 'loses'} {abs(self.won):,}."
