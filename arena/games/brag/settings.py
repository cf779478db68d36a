"""Brag's sections of a config."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from arena.cards.brag import ACE_TWO_THREE, BragRanking
from arena.cards.notation import SUITS, parse_cards
from arena.cards.shuffling import Shuffling
from arena.config.section import MAX_CHIPS, ONE_OR_MORE, KeyProblem, PositiveChips, Section, Whole, one_of
from arena.errors import ArenaError
from arena.games.betting.settings import DEFAULT_DEPTH, Stacks
from arena.games.variants.layout import MAX_ROUNDS


class BragBetting(Stacks):
    structure: Annotated[str, one_of("bell", "traditional")] = "bell"
    """`bell` or `traditional`."""
    ante: PositiveChips = 1
    """What everyone pays before the deal."""
    min_bet: PositiveChips | None = None
    """The price of staying, or the opening stake. By default the ante, or twice that in traditional brag."""
    max_bet: PositiveChips | None = None
    """In traditional brag, the highest stake; by default five times `min_bet`."""
    rounds: Annotated[Whole, Field(ge=1, le=MAX_ROUNDS)] = 10
    """The cap on rounds of bidding, 1 to 100."""
    start_blind: bool = False
    """In traditional brag, whether players start without having looked."""

    @model_validator(mode="after")
    def _fill_defaults(self) -> Self:
        traditional = self.structure == "traditional"
        self.only_for(traditional, "the traditional structure", "max_bet", "start_blind")
        self.min_bet = self.min_bet or (2 * self.ante if traditional else self.ante)
        if traditional:
            self.max_bet = self.max_bet or 5 * self.min_bet
            if self.max_bet < self.min_bet:
                raise KeyProblem("max_bet", f"is below the opening bet of {self.min_bet}")
        self.stack = self.stack or [min(max(DEFAULT_DEPTH * self.ante, self.longest_hand), MAX_CHIPS)]
        return self

    @property
    def longest_hand(self) -> int:
        """What it costs a seat that stays to the end at the highest stake."""
        return self.ante + (self.rounds + 1) * (self.max_bet or self.min_bet or 0)

    def doubts(self) -> dict[str, str]:
        return self.too_short(self.ante, "ante", stack=min(self.stack or [0]))


def _wild_cards(text: str) -> list[int]:
    """A rank stands for its four cards."""
    is_rank = text.strip().lower() in ("10", *"23456789tjqka")
    return list(parse_cards(" ".join(text.strip() + suit for suit in SUITS) if is_rank else text))


def _check_wild(value: Any) -> str:
    try:
        if not _wild_cards(str(value)):
            raise ValueError("should be a rank or a card, such as 2 or Js")
    except ArenaError as error:
        raise ValueError(str(error)) from None
    return str(value)


class BragRules(Section):
    order: Annotated[str, one_of("brag", "teen-patti")] = "brag"
    """The order of hands: in `brag` three threes are best, and in `teen-patti` three aces."""
    ace_two_three: Annotated[str, one_of(*ACE_TWO_THREE)] | None = None
    """Whether A,2,3 is the `highest`, the `second` or the `lowest` straight. By default the highest, or in
    teen patti the second."""
    wild: Annotated[list[Annotated[str, BeforeValidator(_check_wild)]], ONE_OR_MORE] = Field([])
    """Wild ranks or cards, such as `[2]` or `[Js, Jc]`."""

    @model_validator(mode="after")
    def _fill_defaults(self) -> Self:
        self.ace_two_three = self.ace_two_three or self.usual_ace_two_three
        return self

    @property
    def usual_ace_two_three(self) -> str:
        return "highest" if self.order == "brag" else "second"

    @property
    def ranking(self) -> BragRanking:
        wild = frozenset(int(card) for text in self.wild for card in _wild_cards(text))
        return BragRanking(str(self.ace_two_three), wild, self.order == "brag")


class BragSettings(Section):
    betting: BragBetting = Field(default_factory=BragBetting)
    rules: BragRules = Field(default_factory=BragRules)
    shuffling: Shuffling = Field(default_factory=Shuffling)
