"""A poker tracker's splits and figures, for any poker-like game."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

import numpy as np

from arena.cards.notation import spell
from arena.compiling.kernel import Array, Record, dual
from arena.games.actions import SAFE
from arena.games.betting.actions import RAISE
from arena.games.betting.layout import MAX_STREETS
from arena.games.betting.views import EXCHANGING, FACINGS
from arena.games.choices import ANY, ChoiceNames, Choices, Holding
from arena.games.tracking import DECISION, UNKNOWN, Frequency, NotedHands, Split, Tracker, in_words

RAISES_BEFORE, SHOWS, FIFTH, OWN_MARK = range(4)
"""A note's marks. The last is for each game's own use."""
CARDS, BOARD, POT, TO_CALL, STACK = range(5)
"""A note's numbers."""
_CARD_BITS, _MOST_PACKED = 6, 10
_FIFTHS = tuple(f"percentile {low} to {low + 20}" for low in range(0, 100, 20))
TENTHS = range(0, 100, 10)
_SIZES = {
    "a third of the pot or less": 0,
    "about half the pot": 0.4,
    "about three-quarters of the pot": 0.6,
    "about the pot": 0.85,
    "about twice the pot": 1.4,
    "far more than the pot": 2.6,
}
"""The least of each, as a share of the pot after a call. The bounds lie between the usual sizes."""
_POTS = (0.07, 0.25)
"""The bounds of a middling pot, as shares of the pot and the seat's stack together."""
_BEFORE_THE_BUTTON = ("button", "cutoff", "hijack")


@dual
def packed(cards: Sequence[int]) -> int:
    number = 0
    for place in range(min(len(cards), _MOST_PACKED)):
        number |= (int(cards[place]) + 1) << _CARD_BITS * place
    return number


def unpacked_rows(numbers: Array, width: int) -> Array:
    """The cards of each, and then -1."""
    return (numbers[:, None] >> _CARD_BITS * np.arange(width)) % 2**_CARD_BITS - 1


def _unpacked(number: int) -> str:
    return spell([card for card in unpacked_rows(np.array([number]), _MOST_PACKED)[0].tolist() if card >= 0])


def _sizes(numbers: Array) -> Array:
    """Each raise's place in `_SIZES`. Someone must answer it, so the next pot shows what was paid."""
    after_a_call = numbers[:, POT] + numbers[:, TO_CALL]
    shares = (np.roll(numbers[:, POT], -1) - after_a_call) / np.maximum(after_a_call, 1)
    return np.digitize(shares, list(_SIZES.values())[1:])


def _strata(hands: NotedHands) -> Array:
    """What the earlier betting has led to: from behind in a large pot, through small pots, to ahead in one.

    A seat is ahead if no other that acts on the street is stronger. On the first street, all count as ahead.
    """
    decisions, numbers = hands.decisions, hands.decisions["numbers"]
    strength, (street, facing) = decisions["strength"], np.divmod(decisions["spot"], len(FACINGS))
    rounds = (hands.owners // hands.seats * MAX_STREETS + street) * 2 + (facing == EXCHANGING)
    turns = np.bincount(rounds)
    strongest = np.zeros(len(turns), strength.dtype)
    np.maximum.at(strongest, rounds, strength)
    # A free fold can end a street before anyone else acts. Its strength is then its chance of being ahead.
    by_chance = hands.owners // hands.seats % 100 < strength
    is_ahead = (street == 0) | np.where(turns[rounds] > 1, strength == strongest[rounds], by_chance)
    pot = np.digitize(numbers[:, POT] / np.maximum(numbers[:, POT] + numbers[:, STACK], 1), _POTS)
    return np.where(is_ahead, len(_POTS) + 1 + pot, len(_POTS) - pot)


@dual
def fifth_of(percentile: float) -> int:
    return min(int(percentile) // 20, len(_FIFTHS) - 1)


@dual
def describe_betting(table: Record, view: Any, note: Record) -> None:
    note.spot, note.position, note.holding = view._spot(), view.position, UNKNOWN
    note.marks[SHOWS] = view._showing >> view.seat & 1
    note.marks[FIFTH] = fifth_of(view.percentile) if note.spot < len(FACINGS) else UNKNOWN
    note.numbers[CARDS], note.numbers[STACK] = packed(view.cards), view.stack
    if note.kind == DECISION:
        raises = 0
        for move in view.actions:
            raises += move.action == RAISE and move.street == view.street
        note.strength, note.marks[RAISES_BEFORE] = view._strength, min(raises, 127)
        note.numbers[POT], note.numbers[TO_CALL] = view.pot, view.to_call


class BettingTracker(Tracker):
    """A hand ends for a seat on the street of its last decision, though the others may play on."""

    describe = describe_betting
    street_count: ClassVar[int] = MAX_STREETS
    bets_until_the_end: ClassVar[bool] = True
    """Whether a seat that is shown down has acted on the last street, unless someone is all in."""
    holdings: ClassVar[Sequence[str]] = ()
    """The names of a note's `holding`, which a game's own `describe` fills."""
    grid: ClassVar[tuple[Sequence[str], Sequence[str]] | None] = None
    first_round: ClassVar[tuple[str, str, str]] = ("pays to play", "raises", "raises a raise")
    """What the game calls those three things in its first round."""

    @property
    def streets(self) -> list[str]:
        return list(map(self.view_type._street_in_words, range(self.street_count)))

    @property
    def has_two_blinds(self) -> bool:
        betting = self.settings.betting
        return betting.structure != "doubling" and sum(map(bool, betting.blinds or ())) == 2

    @property
    def has_open_sizes(self) -> bool:
        return self.settings.betting.structure in ("no-limit", "pot-limit")

    def splits(self, hands: NotedHands) -> list[Split]:
        ends, decisions, streets = hands.ends, hands.decisions, self.streets
        folded, shows = hands.count(decisions["folded"]) > 0, ends["marks"][:, SHOWS] > 0
        street = hands.last(decisions["spot"], 0) // len(FACINGS)
        endings = [f"{who} {where}" for where in streets for who in ("it folded", "the others folded")]
        showdowns = [*(f"all in {where}" for where in streets[:-1]), "played to a showdown"]
        is_all_in = (street < ends["spot"] // len(FACINGS)) & self.bets_until_the_end
        ending = np.where(
            shows, len(endings) + np.where(is_all_in, street, len(streets) - 1), 2 * street + ~folded
        )
        fifth = hands.first(decisions["marks"][:, FIFTH], None, ends["marks"][:, FIFTH])
        holding = hands.first(decisions["holding"], None, ends["holding"])
        return [
            self._by_position(hands),
            Split("street", streets, street, by_play=True),
            Split("showdown", ["no showdown", "showdown"], shows.astype(int), by_play=True),
            Split("ending", [*endings, *showdowns], ending, by_play=True),
            Split("starting strength", _FIFTHS, fifth),
            *([Split("starting hand", self.holdings, holding, grid=self.grid)] if self.holdings else []),
        ]

    def _by_position(self, hands: NotedHands) -> Split:
        position = hands.ends["position"]
        dealt = hands.ends["dealt"].reshape(-1, self.seats).sum(axis=1).repeat(self.seats)
        to_button = dealt - 1 - position
        if not self.has_two_blinds:
            parts = [*(f"{place} after the button" for place in range(1, self.seats)), "button"]
            return Split("position", parts, np.where(to_button == 0, self.seats - 1, position))
        earlier = (f"{place} before the button" for place in range(len(_BEFORE_THE_BUTTON), self.seats))
        parts = ["small blind", "big blind", *reversed([*_BEFORE_THE_BUTTON, *earlier])]
        blind = position + (dealt == 2)  # heads-up the button posts the small blind
        return Split(
            "position", parts, np.where((blind < 2) & (to_button > 0), blind, len(parts) - 1 - to_button)
        )

    def choices(self, hands: NotedHands) -> Choices:
        decisions, numbers = hands.decisions, hands.decisions["numbers"]
        spots = [self.view_type._spot_in_words(spot) for spot in range(self.street_count * len(FACINGS))]
        (holdings, held), actions = self.holdings_seen(decisions), self.actions_taken(decisions)
        sizes, strata, stratum = [], 1, np.zeros(len(decisions), np.int64)
        if self.has_open_sizes:
            size, strata, stratum = _sizes(numbers), 2 * (len(_POTS) + 1), _strata(hands)
            for verb, words in (("bets", "bets"), ("raises", "raises by")):
                sizes.append([list(actions).index(verb), *range(len(actions), len(actions) + len(_SIZES))])
                for place, amount in enumerate(_SIZES):
                    actions[f"{words} {amount}"] = actions[verb] & (size == place)
        spots = [spot[0].lower() + spot[1:] for spot in spots]
        return Choices(
            ChoiceNames(spots, holdings, [ANY], list(actions), sizes, strata),
            decisions["spot"].astype(np.int64) * len(holdings) + held,
            np.select(list(actions.values())[::-1], range(len(actions))[::-1]),
            numbers[:, POT] + numbers[:, TO_CALL],
            hands.ends["numbers"][hands.owners, STACK] - numbers[:, STACK],
            stratum,
        )

    def holdings_seen(self, decisions: Array) -> tuple[list[Holding], Array]:
        """Their names, and each decision's place among them."""
        names = [Holding(self.view_type._STRENGTH, str(low), str(low + TENTHS.step)) for low in TENTHS]
        return names, np.minimum(decisions["strength"] // TENTHS.step, len(names) - 1).astype(np.int64)

    def actions_taken(self, decisions: Array) -> dict[str, Array]:
        """Which decisions each describes, as they were played. Where several do, the last counts."""
        facing, raised = decisions["numbers"][:, TO_CALL] > 0, decisions["raised"]
        return {
            "checks": ~facing,
            "calls": facing,
            "folds": decisions["folded"],
            "bets": raised & ~facing,
            "raises": raised & facing,
            "makes a fault": decisions["code"] == SAFE,
        }

    def frequencies(self, hands: NotedHands) -> list[Frequency]:
        shows = hands.ends["marks"][:, SHOWS] > 0
        return [
            *self._in_the_first_round(hands),
            *self._in_later_rounds(hands),
            Frequency("goes to a showdown", shows, hands.ends["dealt"]),
            Frequency("wins at a showdown", shows & (hands.ends["code"] > 0), shows),
        ]

    def _in_the_first_round(self, hands: NotedHands) -> Iterator[Frequency]:
        decisions = hands.decisions
        first, raises = self.bets_on(decisions, 0), decisions["marks"][:, RAISES_BEFORE]
        enters, opens, reraises = self.first_round
        had_a_turn = hands.count(first) > 0
        yield Frequency(enters, hands.count(first & decisions["entered"]) > 0, had_a_turn)
        yield Frequency(opens, hands.count(first & decisions["raised"]) > 0, had_a_turn)
        facing = first & (decisions["numbers"][:, TO_CALL] > 0)
        yield hands.frequency(reraises, decisions["raised"], facing & (raises == 1))
        yield hands.frequency(
            f"folds to a raise {self.streets[0]}", decisions["folded"], facing & (raises > 0)
        )

    def _in_later_rounds(self, hands: NotedHands) -> Iterator[Frequency]:
        decisions, facing = hands.decisions, hands.decisions["numbers"][:, TO_CALL] > 0
        for street, where in enumerate(self.streets[1:], 1):
            bets = self.bets_on(decisions, street)
            yield hands.frequency(f"bets {where}", decisions["raised"], bets & ~facing)
            yield hands.frequency(f"folds to a bet {where}", decisions["folded"], bets & facing)
            yield hands.frequency(f"raises a bet {where}", decisions["raised"], bets & facing)

    def bets_on(self, decisions: Array, street: int) -> Array:
        """Which decisions were turns to bet there."""
        streets, facings = np.divmod(decisions["spot"], len(FACINGS))
        return (streets == street) & (facings != EXCHANGING)

    def columns(self, decisions: Array) -> dict[str, Array]:
        numbers = decisions["numbers"]
        has_board = hasattr(self.view_type, "board")
        return {
            "spot": in_words(decisions["spot"], self.view_type._spot_in_words),
            "street": decisions["spot"] // len(FACINGS),
            "position": decisions["position"],
            "cards": in_words(numbers[:, CARDS], _unpacked),
            **({"board": in_words(numbers[:, BOARD], _unpacked)} if has_board else {}),
            self.view_type._STRENGTH: decisions["strength"],
            "pot": numbers[:, POT],
            "to_call": numbers[:, TO_CALL],
            "stack": numbers[:, STACK],
        }
