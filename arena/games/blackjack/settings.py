"""Blackjack's sections of a config."""

import math
import re
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from arena.cards.deck import MAX_CARDS
from arena.cards.notation import DECK_SIZE
from arena.cards.shuffling import Shuffling
from arena.config.chances import Share
from arena.config.section import MAX_CHIPS, KeyProblem, PositiveChips, Section, Whole, match_word, one_of
from arena.errors import counted
from arena.games.blackjack.layout import MAX_HANDS, TENTHS
from arena.games.blackjack.naming import CARD_VALUES, read_value, value_name

MIN_CARDS = 20
HI_LO = [1.0, 1, 1, 1, 1, 0, 0, 0, -1, -1]
_ALL_TOTALS = range(4, 21)
_DEFAULT_PENETRATION = 0.75
_DEFAULT_SPREAD = 100
_DEFAULT_BANKROLL_BETS = 1000


def _shoe(given: Any) -> Any:
    if not isinstance(given, dict):
        return given
    named = {value_name(value): count for key, count in given.items() if (value := _ranked(key))}
    if len(named) < len(given):
        raise ValueError("names one card twice")
    return named


def _ranked(key: Any) -> int:
    value = read_value(str(key))
    if value is None or str(key).strip().upper() in "JQK":
        raise ValueError(f"{key!r} isn't one of 2 to 10 and A; 10 stands for the court cards too")
    return value


def _odds(value: Any) -> str:
    match = re.fullmatch(r"(\d{1,2}(?:\.\d{1,3})?)(?:\s*(?::|/|to)\s*([1-9]\d?))?", str(value).strip())
    ratio = Fraction(match[1]) / int(match[2] or 1) if match else None
    if not ratio or (ratio * TENTHS).denominator != 1:
        raise ValueError(f"should be odds in whole tenths of the bet, such as 3:2, 6:5 or 1:1, not {value!r}")
    return f"{ratio.numerator}:{ratio.denominator}"


def _doubling(value: Any) -> str:
    text = str(value)
    if match_word(text, ["any", "any two", "true"]):
        return "any"
    if value is None or match_word(text, ["none", "false"]):
        return "none"
    ends = [int(each) for each in re.findall(r"\d{1,2}", text)]
    is_range = re.fullmatch(r"\d+(\s*(-|to)\s*\d+)?", text) or ends == value == _span(ends)
    if not (ends and is_range and ends[0] <= ends[-1] and {ends[0], ends[-1]} <= {*_ALL_TOTALS}):
        raise ValueError(f"should be any, none, or a range of hard totals such as 9-11, not {value!r:.60}")
    return f"{ends[0]}-{ends[-1]}"


def _span(ends: list[int]) -> list[int]:
    return list(range(ends[0], ends[-1] + 1)) if ends else []


class BlackjackRules(Section):
    decks: Annotated[Whole, Field(ge=1, le=MAX_CARDS // DECK_SIZE)] = 6
    """1 to 8."""
    shoe: Annotated[dict[str, Annotated[Whole, Field(ge=0, le=MAX_CARDS)]], BeforeValidator(_shoe)] = Field(
        {}
    )
    """The number of any card, in place of the decks' own, as in `{5: 0, 10: 36}`. `10` includes the court
    cards. A shoe has 20 to 416 cards."""
    shuffle: Annotated[str, one_of("every-round", "penetration", "below")] | None = None
    """When the shoe is shuffled: `every-round`, or by `penetration` or `below`. By default, by whichever
    of the next two keys is given. Where it is given, the other depth is ignored."""
    penetration: Share | None = None
    """Shuffles once this share has been dealt; by default 0.75. `75%` works too."""
    shuffle_below: Annotated[Whole, Field(ge=1, le=MAX_CARDS)] | None = None
    """Shuffles once fewer cards than this are left."""
    counting_dealer: bool = False
    """Whether the dealer also shuffles whenever Hi-Lo's true count is +1 or more."""
    hit_soft_17: bool = False
    """Whether the dealer hits a soft 17."""
    peek: bool = True
    """With false there is no hole card, so a dealer's natural takes doubles and splits too."""
    natural_pays: Annotated[str, BeforeValidator(_odds)] = "3:2"
    """Any odds in whole tenths of the bet, such as `6:5` or `1:1`."""
    double: Annotated[str, BeforeValidator(_doubling)] = "any"
    """Which two-card hands may double: `any`, `none`, or hard totals such as `9-11`."""
    double_after_split: bool = True
    """Whether a split hand may double."""
    split_hands: Annotated[Whole, Field(ge=1, le=MAX_HANDS)] = 4
    """The most hands that a seat may split into, 1 to 8. Any two cards of one value split."""
    resplit_aces: bool = False
    """Whether split aces may be split again."""
    hit_split_aces: bool = False
    """Whether split aces may hit. If not, they can't double either."""
    surrender: bool = False
    """Late surrender of the first two cards. With no hole card, a dealer's natural still takes the whole
    bet."""
    insurance: bool = True
    """Whether half the bet may be staked at 2:1 against an ace."""
    even_money: bool | None = None
    """Whether a natural that insures is simply paid 1:1. By default it is, where there is insurance and
    naturals pay 3:2."""

    @model_validator(mode="after")
    def _fill_defaults(self) -> Self:
        if not MIN_CARDS <= self.size <= MAX_CARDS:
            raise KeyProblem("shoe", f"has {self.size} cards, and should have {MIN_CARDS} to {MAX_CARDS}")
        if self.even_money is None:
            self.even_money = self.insurance and self.natural_pays == "3:2"
        self._choose_shuffle()
        return self

    def _choose_shuffle(self) -> None:
        """A named `shuffle` decides which of the two depths counts, so that --set can change a preset's."""
        if self.shuffle is None and self.penetration and self.shuffle_below:
            raise KeyProblem("shuffle_below", "can't be given with a penetration, unless `shuffle` picks one")
        self.shuffle = self.shuffle or ("below" if self.shuffle_below else "penetration")
        if self.shuffle == "below" and not self.shuffle_below:
            raise KeyProblem("shuffle", "needs a number of cards, as in shuffle_below: 25")
        if self.shuffle == "penetration":
            self.penetration = self.penetration or _DEFAULT_PENETRATION

    @property
    def composition(self) -> dict[int, int]:
        """The number of cards of each value, 2 to 11."""
        return {
            value: self.shoe.get(value_name(value), self.decks * (16 if value == 10 else 4))
            for value in CARD_VALUES
        }

    @property
    def size(self) -> int:
        return sum(self.composition.values())

    @property
    def fewest_cards(self) -> int:
        """A round starts with a shuffle when fewer than this are left."""
        if self.shuffle == "penetration":
            return self.size + 1 - math.ceil(round(self.size * (self.penetration or 0), 6))
        return (self.shuffle == "below" and self.shuffle_below) or self.size + 1

    @property
    def natural_tenths(self) -> int:
        return int(Fraction(self.natural_pays.replace(":", "/")) * TENTHS)

    @property
    def doubling_totals(self) -> list[int]:
        """The hard totals that may double."""
        if self.double == "any":
            return list(_ALL_TOTALS)
        return _span([int(end) for end in re.findall(r"\d+", self.double)])

    def may_double(self, total: int, soft: bool) -> bool:
        """For the first two cards."""
        return self.double == "any" if soft else total in self.doubling_totals

    def __str__(self) -> str:
        changes = ", ".join(f"{count} of {name}" for name, count in self.shoe.items())
        phrases = {
            counted(self.decks, "deck") + (f" with {changes}" if changes else ""): True,
            "H17" if self.hit_soft_17 else "S17": True,
            "DAS" if self.double_after_split else "no DAS": True,
            f"double {self.double}": self.double != "any",
            f"up to {self.split_hands} hands" if self.split_hands > 1 else "no splits": True,
            "resplit aces": self.resplit_aces,
            "hit split aces": self.hit_split_aces,
            "surrender": self.surrender,
            "no hole card": not self.peek,
            f"naturals {self.natural_pays}": self.natural_pays != "3:2",
            "a counting dealer": self.counting_dealer,
        }
        return ", ".join(phrase for phrase, holds in phrases.items() if holds)


class BlackjackBetting(Section):
    min_bet: PositiveChips = 10
    """The least bet."""
    max_bet: PositiveChips | None = None
    """The most; by default 100 times the least."""
    bankroll: PositiveChips | None = None
    """Each seat's money for a sitting; by default unlimited. Doubles, splits and insurance need the money,
    and a seat that can't make the least bet is out."""

    @model_validator(mode="after")
    def _fill_defaults(self) -> Self:
        self.max_bet = self.max_bet or min(_DEFAULT_SPREAD * self.min_bet, MAX_CHIPS)
        for key in ("max_bet", "bankroll"):
            if (getattr(self, key) or MAX_CHIPS) < self.min_bet:
                raise KeyProblem(key, f"is below the minimum bet of {self.min_bet:,}")
        return self


class BlackjackResults(Section):
    """The `results` section, which changes what is reported and not the play."""

    count: Annotated[list[Annotated[float, Field(ge=-100, le=100)]], Field(min_length=10, max_length=10)] = (
        HI_LO
    )
    """What 2 to 10 and the ace count, in the table of results by count. The default is Hi-Lo."""
    bankroll: PositiveChips | None = None
    """For the risk of ruin. By default `betting.bankroll`, or else 1,000 minimum bets."""


class BlackjackSettings(Section):
    rules: BlackjackRules = Field(default_factory=BlackjackRules)
    betting: BlackjackBetting = Field(default_factory=BlackjackBetting)
    shuffling: Shuffling = Field(default_factory=Shuffling)
    results: BlackjackResults = Field(default_factory=BlackjackResults)

    @property
    def bankroll_at_risk(self) -> int:
        return self.results.bankroll or self.betting.bankroll or _DEFAULT_BANKROLL_BETS * self.betting.min_bet
