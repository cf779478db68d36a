"""What a bot is shown of a variant, beside its game's own view."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np

from arena.cards.notation import Card, spell
from arena.compiling.kernel import Array
from arena.compiling.record_views import stored
from arena.errors import ArenaError
from arena.games.actions import CLOSED, KIND_BITS, KIND_MASK, Action, action_with_amount
from arena.games.betting.actions import CALL
from arena.games.betting.discards import DISCARDS, discarding, read_discards
from arena.games.betting.layout import MAX_HAND_CARDS, MAX_STREETS
from arena.games.betting.views import EXCHANGING, FACINGS, BettingResult, BettingView, Move, moves_in_words
from arena.games.buckets import add_to_hash
from arena.games.features import put, scaled
from arena.games.table import MAX_SEATS
from arena.games.variants.layout import BETTING, CHOOSING, DISCARDING, MAX_FACTS, PRIVATE, PUBLIC
from arena.games.variants.twist import CHOOSES, Choice, Fact
from arena.games.views import Decision, Seated
from arena.games.wording import NUMBER, as_number

DISCARD_MENU = tuple(f"discard {place}" for place in range(1, MAX_HAND_CARDS + 1))
_FOLDING, _CALLING, _FIRST_DISCARD = 0, 1, len(BettingView._MENU)
"""Places in the menu. A twist's choices come last."""
_CHIP_CHOICES = ("nothing", "quarter pot", "half pot", "pot", "two pots", "everything")
_QUARTER_POTS = (0, 1, 2, 4, 8)
_MIDDLING_FACT = 10


class _VariantHand(Seated):
    """What a decision and a result both show."""

    __slots__ = ()
    _FACTS: ClassVar[tuple[str, ...]] = ()
    card_counts: Sequence[int] = stored(length="seats")
    """How many cards each seat holds."""
    discards: Sequence[Card] = stored(item=Card, length="discard_count")
    """The cards that one has thrown away or lost."""
    _round_starts: Sequence[int] = stored("round_starts", length="round_count")
    _own_facts: Sequence[int] = stored("own_facts")
    _public_facts: Sequence[int] = stored("public_facts")
    _round_name: Any

    def _rounds_in_words(self, moves: Sequence[Move]) -> Iterator[str]:
        for number, (start, end) in enumerate(pairwise([*self._round_starts, len(moves)])):
            if told := [f"seat {move.seat} {words}" for move, words in moves_in_words(moves[start:end])]:
                yield f"{self._round_name(number)}, {', '.join(told)}"

    def _variant_in_words(self) -> str:
        counts = self.card_counts
        notes = [f"Discarded: {spell(self.discards)}."] if self.discards else []
        if len(set(counts) - {0}) > 1:
            notes.append(f"Cards held, by seat: {', '.join(map(str, counts))}.")
        for name in self._FACTS:
            value = getattr(self, name)
            is_own = isinstance(value, int)
            notes.append(
                f"Own {name}: {value}." if is_own else f"{name}, by seat: {', '.join(map(str, value))}."
            )
        return "".join(f" {note}" for note in notes)


class VariantResult(_VariantHand, BettingResult):
    """A finished hand of a variant."""

    __slots__ = ()

    def __str__(self) -> str:
        return super().__str__() + self._variant_in_words()


class VariantView(_VariantHand, BettingView):
    """A decision in a variant. At one that isn't a bet, CALL makes the usual choice."""

    __slots__ = ()
    _CHOICE: ClassVar[Choice | None] = None
    max_choice: int = stored()
    """At a twist's sealed choice, the largest number that may be chosen."""
    _deciding: int = stored("deciding")
    # Compiled code has no super(), so the game's own methods get second names.
    _ordinary_menu_action: Any
    _ordinary_stated_action: Any
    _ordinary_option: Any
    _ordinary_facing: Any
    _ordinary_history: Any
    _ordinary_put_features: Any

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        ordinary = next(
            base for base in cls.__mro__ if not issubclass(base, VariantView) and "_layout" in vars(base)
        )
        for name in ("_menu_action", "_stated_action", "_option", "_facing", "_history", "_put_features"):
            setattr(cls, f"_ordinary{name}", getattr(ordinary, name))

    @property
    def decision(self) -> str:
        """'bet', 'discard', or the name of a twist's sealed choice."""
        if self._deciding == CHOOSING:
            return self._choice_name
        return "bet" if self._deciding == BETTING else "discard"

    @property
    def _choice_name(self) -> str:
        return "choice"

    @property
    def _choice_limit(self) -> int:
        """0 where the choice is of chips, up to one's stack."""
        return 0

    def _menu_action(self, index: int) -> Action:
        if self._deciding == BETTING:
            return self._ordinary_menu_action(index)
        if index == _CALLING:
            return CALL
        if self._deciding == DISCARDING:
            place = index - _FIRST_DISCARD
            return discarding(1 << place) if 0 <= place < len(self.cards) else CLOSED
        step = index - (self._menu_size - len(_CHIP_CHOICES))
        if not 0 <= step < len(_CHIP_CHOICES):
            return CLOSED
        amount = self._choice_at(step)
        is_repeat = step > 0 and amount == self._choice_at(step - 1)
        return CLOSED if is_repeat else action_with_amount(CHOOSES, amount)

    def _choice_at(self, step: int) -> int:
        if self._choice_limit:
            return self.max_choice * step // (len(_CHIP_CHOICES) - 1)
        if step == len(_QUARTER_POTS):
            return self.max_choice
        return min(self.pot * _QUARTER_POTS[step] // 4, self.max_choice)

    def _stated_action(self, index: int) -> Action:
        """So a policy that knows only the bets makes the usual choice."""
        if self._deciding != BETTING and index == _FOLDING:
            return CALL
        return self._ordinary_stated_action(index)

    def _option(self, index: int) -> Action:
        """A learned reply's buckets don't tell where each card lies, so it makes the usual discard."""
        if self._deciding == DISCARDING and index != _CALLING:
            return CLOSED
        return self._ordinary_option(index)

    def _facing(self) -> int:
        return self._ordinary_facing() if self._deciding == BETTING else EXCHANGING

    @classmethod
    def _spot_in_words(cls, spot: int) -> str:
        is_choice = cls._CHOICE and min(cls._CHOICE.street, MAX_STREETS - 1) == spot // len(FACINGS)
        name = cls._CHOICE.name if cls._CHOICE and is_choice else "discard"
        return super()._spot_in_words(spot).replace("in the exchange", f"at the {name}")

    def _history(self) -> int:
        history = add_to_hash(self._ordinary_history(), self._deciding)
        for step in range(1, self.seats + 1):
            history = add_to_hash(history, self.card_counts[(self.button + step) % self.seats])
        return history

    def _put_features(self, features: Any) -> None:
        self._ordinary_put_features(features)
        put(features, "discarding", self._deciding == DISCARDING)
        put(features, "choosing", self._deciding == CHOOSING)
        for step in range(self.seats):
            seat = (self.seat + step) % self.seats
            put(features, "seat +{} cards", self.card_counts[seat] / MAX_HAND_CARDS, step)
        for fact in range(MAX_FACTS):
            own = self._own_facts[fact] + self._public_facts[fact * MAX_SEATS + self.seat]
            put(features, "own fact {}", scaled(max(own, 0), _MIDDLING_FACT), fact + 1)

    def _as_numbers(self) -> Array:
        public = np.reshape(self._public_facts, (MAX_FACTS, MAX_SEATS))[:, : self.seats]
        return np.append(super()._as_numbers(), np.roll(public, -self.seat, axis=1)).astype(np.float32)

    def _key(self) -> Hashable:
        facts = (getattr(self, name) for name in self._FACTS)
        turned = tuple(each if isinstance(each, int) else self._from_button(each) for each in facts)
        chips = self._from_button(self.stacks)
        return (
            super()._key(),
            self._deciding,
            self._from_button(self.card_counts),
            self.discards,
            turned,
            chips,
        )

    def _read(self, words: str) -> Action | None:
        if self._deciding == BETTING:
            return super()._read(words)
        if self._deciding == DISCARDING and (action := read_discards(words, self.cards)):
            return action if action in self._choices().values() else None
        if self._deciding == CHOOSING and (
            match := re.fullmatch(rf"{self.decision} ({NUMBER})( chips?)?", words)
        ):
            return action_with_amount(CHOOSES, as_number(match[1]))
        return Decision._read(self, words)

    def _words_for(self, action: Action) -> str:
        kind, amount = action.code & KIND_MASK, action.code >> KIND_BITS
        if kind == CHOOSES:
            return f"{self._choice_name} {amount}"
        if kind == DISCARDS:
            return f"discard {spell([card for place, card in enumerate(self.cards) if amount >> place & 1])}"
        return super()._words_for(action)

    def __str__(self) -> str:
        text = super().__str__() + self._variant_in_words()
        if self._deciding == DISCARDING:
            numbered = ", ".join(f"{place} is {card!r}" for place, card in enumerate(self.cards, 1))
            return f"{text} Discard a card by name or number ({numbered}), or call for the usual one."
        if self._deciding == CHOOSING:
            name = self.decision
            return f"{text} Choose from {name} 0 to {name} {self.max_choice}, or call for the usual {name}."
        return text


def twisted_class(base: Any, title: str, key: int, facts: Mapping[str, Fact], **members: Any) -> Any:
    """A class of view or result that also shows these facts."""
    shown = {name: fact for name, fact in facts.items() if fact._shown_to in (PRIVATE, PUBLIC)}
    for name, fact in shown.items():
        if hasattr(base, name):
            raise ArenaError(f"A view already has `{name}`, so give that fact another name.")
        members[name] = _fact_property(list(facts).index(name), fact)
    members |= {
        "__slots__": (),
        "__module__": base.__module__,
        "__doc__": base.__doc__,
        "_FACTS": tuple(shown),
    }
    return type(title, (base,), members | {"__qualname__": f"{title}_{key}"}, layout=base._layout)


def choice_members(base: Any, choice: Choice | None) -> dict[str, Any]:
    if choice is None:
        return {}
    name, limit, last = choice.name, choice.most or 0, len(_CHIP_CHOICES) - 1
    amounts: list[Any] = list(_CHIP_CHOICES)
    if choice.most is not None:
        amounts = [choice.most * step // last for step in range(last + 1)]
    # A repeated entry is never open, but each needs a name of its own.
    menu = [
        f"{name} {amount}" if amount not in amounts[:step] else f"unused {step}"
        for step, amount in enumerate(amounts)
    ]
    return {
        "_MENU": (*base._MENU, *menu),
        "_choice_name": property(lambda self: name),
        "_choice_limit": property(lambda self: limit),
        "_CHOICE": choice,
    }


def _fact_property(place: int, fact: Fact) -> property:
    def own(self: Any) -> int:
        return self._own_facts[place]

    def of_each_seat(self: Any) -> Sequence[int]:
        return self._public_facts[place * MAX_SEATS : place * MAX_SEATS + self.seats]

    return property(own if fact._shown_to == PRIVATE else of_each_seat)
