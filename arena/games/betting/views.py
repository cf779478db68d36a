"""What a bot is shown in any poker-like game."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import groupby
from math import log2
from typing import Any, ClassVar

from arena.cards.notation import Card, spell
from arena.compiling.kernel import dual
from arena.compiling.record_views import RecordView, stored
from arena.games.actions import CLOSED, KIND_MASK, Action
from arena.games.betting.actions import CALL, FOLD, RAISE, raise_to
from arena.games.betting.features import put_betting
from arena.games.betting.layout import MAX_STREETS, MOVE, SHOWN
from arena.games.betting.seats import place_among
from arena.games.betting.sizes import read_raise, refuse_a_size_left_out
from arena.games.buckets import add_to_hash, strength_step
from arena.games.features import USUAL_BET_SIZES
from arena.games.stated_actions import actions_meant
from arena.games.views import Decision, Result, Seated
from arena.games.wording import without_amount

_HALF_POT, _ALL_IN = 3, 5
"""Places in the menu."""
_OVERBET_POTS = 2
FACINGS = (
    "with nothing to call",
    "facing the forced bet",
    "facing a bet",
    "facing a raise",
    "in the exchange",
)
"""A spot's number is its street times the number of these, plus its place among them."""
_UNOPPOSED, _FORCED, _BET, _RAISE, EXCHANGING = range(len(FACINGS))


@dual
def size_class(chips: int, pot: int) -> int:
    """From 0, for under a third of the pot, to 6, for over five pots."""
    return min(3 * chips // max(pot, 1), 4) + (2 * chips > 5 * pot) + (chips > 5 * pot)


class Move(RecordView, layout=MOVE):
    """One action in a hand. Antes and blinds aren't actions."""

    __slots__ = ()
    seat: int = stored()
    """Who acted."""
    street: int = stored()
    """The betting round, from 0."""
    action: Action = stored(item=Action)
    """FOLD, CALL (a check too), RAISE (a bet too, of any size), or one of the game's own."""
    paid: int = stored()
    """The chips that it added."""
    total: int = stored()
    """The seat's total for the betting round afterwards."""

    def _in_words(self, opens: bool = False, amount: Callable[[int], str] = "{:,}".format) -> str:
        if self.action == FOLD:
            return "folds"
        if self.action == CALL:
            return f"calls {amount(self.paid)}" if self.paid else "checks"
        if self.action == RAISE:
            return f"bets {amount(self.total)}" if opens else f"raises to {amount(self.total)}"
        return f"{self.action!r}s".lower() + (f" for {self.paid}" if self.paid else "")

    def __str__(self) -> str:
        return f"seat {self.seat} {self._in_words()}"


def moves_in_words(
    moves: Sequence[Move], amount: Callable[[int], str] = "{:,}".format
) -> Iterator[tuple[Move, str]]:
    """One round's. A raise after nothing but checks is a bet."""
    unopened = True
    for move in moves:
        yield move, move._in_words(unopened and move.street > 0 and move.total == move.paid, amount)
        unopened = unopened and move.total == 0


class Shown(RecordView, layout=SHOWN):
    """A hand that was shown."""

    __slots__ = ()
    seat: int = stored()
    """Whose it is."""
    cards: Sequence[Card] = stored(item=Card, length="card_count")
    """Its cards."""
    quality: float = stored()
    """As in a view."""
    percentile: float = stored()
    """As in a view."""


class BettingOpening(Seated):
    """What `begin` is given."""

    __slots__ = ()
    big_blind: int = stored()
    """The big blind, or the ante in a game without blinds."""
    stacks: Sequence[int] = stored(length="seats")
    """The chips that each seat has left to bet."""


class _BettingHand(BettingOpening):
    """What a decision and a result both show."""

    __slots__ = ()
    cards: Sequence[Card] = stored(item=Card, length="card_count")
    """One's own cards."""
    street: int = stored()
    """The betting round, from 0."""
    button: int = stored()
    """The seat that deals."""
    players_dealt: int = stored()
    """How many were dealt into this hand."""
    players_in: int = stored()
    """How many haven't folded."""
    pot: int = stored()
    """All the chips put in, this round's included."""
    stack: int = stored()
    """The chips that one has left to bet."""
    paid: Sequence[int] = stored(length="seats")
    """What each seat has put into this hand."""
    folded: Sequence[bool] = stored(item=bool, length="seats")
    """Whether each seat is out of the hand."""
    actions: Sequence[Move] = stored("moves", item=Move, length="move_count")
    """The hand's actions so far."""
    _dealt: int = stored("dealt")
    _showing: int = stored("showing")

    @property
    def position(self) -> int:
        """One's place among those dealt in: 0 on the button's left, players_dealt - 1 on the button."""
        return self._position_of(self.seat)

    def _position_of(self, seat: int) -> int:
        return place_among(self._dealt, self.button, seat)

    def _round_name(self, street: int) -> str:
        return f"in round {street + 1}"

    def _story(self) -> str:
        return "; ".join(self._rounds_in_words(self.actions)) or "no actions"

    def _rounds_in_words(self, moves: Sequence[Move]) -> Iterator[str]:
        for street, own in groupby(moves, lambda move: move.street):
            told = (f"seat {move.seat} {words}" for move, words in moves_in_words(list(own)))
            yield f"{self._round_name(street)}, {', '.join(told)}"


class BettingView(_BettingHand, Decision):
    """A decision in a poker-like game."""

    __slots__ = ()
    to_call: int = stored()
    """What a call would add, capped at one's stack."""
    bet: int = stored()
    """One's total so far in this betting round (in the doubling structure, this hand)."""
    bets: Sequence[int] = stored(length="seats")
    """Each seat's total in this betting round."""
    min_raise_to: int = stored()
    """0 where no raise is allowed."""
    max_raise_to: int = stored()
    """The largest total that one may raise to; 0 where no raise is allowed."""
    _bankrolls: Sequence[int] = stored("bankrolls", length="seats")

    @property
    def can_raise(self) -> bool:
        """Whether a bet or a raise is allowed."""
        return self.max_raise_to > 0

    @property
    def quality(self) -> float:
        """The chance, 0 to 100, of beating one random hand at a showdown. A tie counts half."""
        raise NotImplementedError

    @property
    def percentile(self) -> float:
        """The share, 0 to 100, of possible hands that are worse. Equals count half."""
        raise NotImplementedError

    _MENU: ClassVar[tuple[str, ...]] = ("fold", "call", "raise", "raise half pot", "raise pot", "all in")
    _SYNONYMS: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(["drop", "folds", "muck", "pack"], "fold"),
        **dict.fromkeys(["check", "checks", "calls", "stay"], "call"),
        **dict.fromkeys(["allin", "go all in", "raise all in", "bet all in", "shove", "jam"], "all in"),
    }

    def _size(self, index: int) -> int:
        """The total that one of the menu's last three entries stands for."""
        called, pot = self.bet + self.to_call, self.pot + self.to_call
        return (called + pot // 2, called + pot, self.bet + self.stack)[index - _HALF_POT]

    def _menu_action(self, index: int) -> Action:
        return self._betting_action(index)

    def _betting_action(self, index: int) -> Action:
        if index < _HALF_POT:
            return (FOLD, CALL, RAISE if self.can_raise else CLOSED)[index]
        if index > _ALL_IN or (self.min_raise_to == self.max_raise_to and index != _ALL_IN):
            return CLOSED
        return self._raise_if_open(self._size(index))

    def _raise_if_open(self, total: int) -> Action:
        is_open = self.can_raise and self.min_raise_to <= total <= self.max_raise_to
        return raise_to(total) if is_open else CLOSED

    @classmethod
    def _sized_menu(cls, bet_sizes: Sequence[float]) -> tuple[str, ...]:
        usual = dict(zip(USUAL_BET_SIZES, BettingView._MENU[_HALF_POT:], strict=False))
        raises = (usual.get(size, f"raise {size:g} pot") for size in bet_sizes)
        return (*cls._MENU[:_HALF_POT], *raises, *cls._MENU[_ALL_IN:])

    def _sized_action(self, index: int, bet_sizes: Sequence[float]) -> Action:
        place = index - _HALF_POT
        if not 0 <= place < len(bet_sizes):
            return self._menu_action(index if place < 0 else _ALL_IN + place - len(bet_sizes))
        if self.min_raise_to == self.max_raise_to:
            return CLOSED
        return self._raise_if_open(
            self.bet + self.to_call + int(bet_sizes[place] * (self.pot + self.to_call))
        )

    def _put_features(self, features: Any) -> None:
        put_betting(self, features)

    def _option(self, index: int) -> Action:
        least, most = self.min_raise_to, self.max_raise_to
        if index == self._menu_size:
            overbet = self.bet + self.to_call + _OVERBET_POTS * (self.pot + self.to_call)
            return raise_to(overbet) if least < overbet < most else CLOSED
        action = self._menu_action(index)
        return CLOSED if action == raise_to(least) or (action == FOLD and self.to_call == 0) else action

    _GRID: ClassVar[str] = ""
    """The ranks that head the grid of starting hands, where those are the first street's buckets."""
    _STRENGTH: ClassVar[str] = "quality"
    """What `_strength` is, in words."""

    @property
    def _strength(self) -> float:
        return self.quality

    def _bucket(self, steps: int, detail: int) -> int:
        return strength_step(self._strength, steps, detail)

    def _bucket_count(self, steps: int, detail: int) -> int:
        """How many buckets there are while one sees as many cards as now."""
        return steps

    def _cards_seen(self) -> int:
        return len(self.cards)

    def _history(self) -> int:
        return self._betting_history()

    def _betting_history(self) -> int:
        """Bets of nearly the same share of the pot count as the same."""
        history, pot = self.position, self.pot
        for index in range(len(self.actions) - 1, -1, -1):
            move = self.actions[index]
            pot -= move.paid
            size = size_class(move.paid, pot) if move.action == RAISE else 0
            history = add_to_hash(add_to_hash(history, move.action.code & KIND_MASK), size)
        return history

    def _summary(self) -> int:
        earlier_raises = 0
        for move in self.actions:
            earlier_raises += move.action == RAISE and move.seat != self.seat and move.street < self.street
        summary = add_to_hash(min(earlier_raises, 3), size_class(self.to_call, self.pot - self.to_call))
        summary = add_to_hash(summary, int(1.5 * log2(self.pot / self.big_blind + 1)))
        return add_to_hash(add_to_hash(summary, self.position), self.players_in)

    def _spot(self) -> int:
        return min(self.street, MAX_STREETS - 1) * len(FACINGS) + self._facing()

    @classmethod
    def _spot_in_words(cls, spot: int) -> str:
        street, facing = divmod(spot, len(FACINGS))
        return f"{cls._street_in_words(street)}, {FACINGS[facing]}".capitalize()

    def _facing(self) -> int:
        raises = 0
        for move in self.actions:
            raises += move.action == RAISE and move.street == self.street
        if self.to_call == 0:
            return _UNOPPOSED
        if raises == 0:
            return _FORCED
        return _BET if raises == 1 and self.street > 0 else _RAISE

    @classmethod
    def _street_in_words(cls, street: int) -> str:
        return f"in round {street + 1}" + (" or later" if street == MAX_STREETS - 1 else "")

    def _from_button(self, values: Sequence[int]) -> tuple[int, ...]:
        """Each seat's value, from the button's left."""
        first = self.button + 1
        return (*values[first:], *values[:first])

    def _key(self) -> Hashable:
        first, seats = self.button + 1, self.seats
        moves = tuple(((move.seat - first) % seats, move.action, move.paid) for move in self.actions)
        stakes = self.big_blind, self._from_button(self._bankrolls)
        return (self.seat - first) % seats, tuple(sorted(self.cards)), moves, stakes

    def _meant_by(self, reply: str) -> list[Action]:
        def read(words: str) -> Action | None:
            is_unpaid = self.to_call and words in ("check", "checks")  # it would be played as a call
            return None if is_unpaid else self._read(words)

        meant = actions_meant(reply, read)
        if meant == [RAISE]:
            refuse_a_size_left_out(self, reply)
        return meant

    def _read(self, words: str) -> Action | None:
        """As with raise_to, a size that isn't allowed is left for the rules to fit."""
        named = without_amount(words)
        if self._SYNONYMS.get(named, named) == "all in":
            return raise_to(self._size(_ALL_IN))
        return read_raise(self, words) or super()._read(words)

    def _amount_schema(self) -> dict[str, Any]:
        if self.min_raise_to == self.max_raise_to:
            return {}
        # In words, since some servers refuse a schema with `minimum` or `maximum`.
        limits = f"from {self.min_raise_to} to {self.max_raise_to}"
        about = f"With the action raise, one's total for this round afterwards, {limits}. Otherwise null."
        return {"amount": {"type": ["integer", "null"], "description": about}}

    def _situation(self) -> str:
        return f"Round {self.street + 1}"

    def __str__(self) -> str:
        holding = f"{spell(self.cards)} (quality {self.quality:.1f})" if self.cards else "unseen cards"
        choices = f"{self.to_call} to call" if self.to_call else "Nothing to call"
        if self.can_raise:
            sizes = sorted({self.min_raise_to, self.max_raise_to})
            verb = "bet" if self.street and not (self.bet or self.to_call) else "raise to"
            choices += f"; may {verb} {' up to '.join(map(str, sizes))}"
        return (
            f"{self._situation()}. Seat {self.seat} holds {holding}, with {self.stack} chips behind. "
            f"The button is seat {self.button}, {self.players_in} of {self.players_dealt} players are in, "
            f"and the pot is {self.pot}. {choices}. So far: {self._story()}."
        )


class BettingResult(_BettingHand, Result):
    """A finished hand."""

    __slots__ = ()
    shown: Sequence[Shown] = stored(item=Shown, length="shown_count")
    """The hands shown, one's own included. It is empty if the pot was won unseen."""

    def __str__(self) -> str:
        shown = "".join(f" Seat {each.seat} shows {spell(each.cards)}." for each in self.shown)
        return f"The hand went: {self._story()}.{shown} {super().__str__()}"
