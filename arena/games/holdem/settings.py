"""Hold'em's sections of a config."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from arena.cards.masks import SUIT_COUNT
from arena.cards.notation import DECK_SIZE
from arena.cards.shuffling import Shuffling
from arena.config.section import Count, KeyProblem, Section, Whole, one_of
from arena.games.betting.layout import MAX_HAND_CARDS
from arena.games.betting.settings import PokerBetting
from arena.games.describing import phrases
from arena.games.holdem.layout import BOARD_CARDS, HOLE_CARDS
from arena.games.holdem.variant.layout import DISCARDS_ON


class HoldemBetting(PokerBetting):
    acpc_button: Count | None = None
    """The button's seat as ACPC programs number it, from 1; by default the last. A `.game` file sets it."""


class HoldemRules(Section):
    hole_cards: Annotated[Whole, Field(ge=HOLE_CARDS, le=MAX_HAND_CARDS)] = HOLE_CARDS
    """How many cards each player is dealt, 2 to 5."""
    must_use: Annotated[Whole, Field(ge=1, le=MAX_HAND_CARDS)] | None = None
    """Exactly how many of them a hand must use, as the two of Omaha. By default any number."""
    discard: Annotated[str, one_of(*DISCARDS_ON)] | None = None
    """Each player throws one away, `before-flop` or `after-flop`, once that street's betting is over."""
    lowest_rank: Annotated[Whole, Field(ge=2, le=10)] = 2
    """The deck's lowest rank, up to 10. Above 2, a flush beats a full house, and an ace may stand just
    below that rank in a straight."""

    @model_validator(mode="after")
    def _check_counts(self) -> Self:
        if self.discard and self.hole_cards == HOLE_CARDS:
            raise KeyProblem("discard", "needs hole_cards of 3 or more, since a player keeps at least two")
        kept = self.hole_cards - bool(self.discard)
        if self.must_use and self.must_use > kept:
            raise KeyProblem("must_use", f"is {self.must_use}, and a player keeps only {kept} cards")
        return self

    @property
    def pack(self) -> range:
        return range(SUIT_COUNT * (self.lowest_rank - 2), DECK_SIZE)

    def check_seats(self, seats: int) -> None:
        needed = seats * self.hole_cards + BOARD_CARDS
        if needed > len(self.pack):
            most = (len(self.pack) - BOARD_CARDS) // self.hole_cards
            raise KeyProblem(
                "tables.seats",
                f"{seats} seats with {self.hole_cards} cards each, and a board of {BOARD_CARDS}, need "
                f"{needed} cards. The deck has {len(self.pack)}, which is enough for {most} seats",
            )

    def in_words(self) -> str:
        """Empty for the ordinary rules. Strategy files store these words."""
        return phrases(
            self.hole_cards != HOLE_CARDS and f"{self.hole_cards} hole cards",
            self.must_use and f"exactly {self.must_use} to be used",
            self.discard and f"a discard {self.discard.replace('-', ' the ')}",
            self.lowest_rank > 2 and f"a deck of {len(self.pack)} cards",
        )


class HoldemSettings(Section):
    betting: HoldemBetting = Field(default_factory=HoldemBetting)
    rules: HoldemRules = Field(default_factory=HoldemRules)
    shuffling: Shuffling = Field(default_factory=Shuffling)
