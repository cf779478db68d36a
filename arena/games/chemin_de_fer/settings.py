"""Chemin-de-fer's sections of a config."""

from typing import Annotated, Any

from pydantic import Field, PlainValidator

from arena.cards.shuffling import Shuffling
from arena.config.chances import Share
from arena.config.section import KeyProblem, Section, match_word, one_of
from arena.games.banking.limits import Limits

INFINITE = "infinite"
_DECKS = range(3, 9)


def _decks(value: Any) -> int | str:
    if match_word(value, (INFINITE, "replacement", "with replacement", "inf")):
        return INFINITE
    if isinstance(value, int | float | str) and str(value).removesuffix(".0") in map(str, _DECKS):
        return int(float(value))
    raise ValueError(
        f"should be {_DECKS[0]} to {_DECKS[-1]}, or '{INFINITE}' to deal with replacement, not {value!r:.60}"
    )


class CheminRules(Section):
    decks: Annotated[Any, PlainValidator(_decks)] = 6
    """3 to 8, or `infinite` to deal with replacement."""
    shuffle: Annotated[str, one_of("penetration", "every-round")] = "penetration"
    """`penetration` or `every-round`."""
    penetration: Share = 0.9
    """The share of the shoe that is dealt before a shuffle. A coup always starts with six cards left."""

    @property
    def replacement(self) -> bool:
        return self.decks == INFINITE

    @property
    def full_shoe_each_coup(self) -> bool:
        return self.replacement or self.shuffle == "every-round"


class CheminSettings(Section):
    rules: CheminRules = Field(default_factory=CheminRules)
    betting: Limits = Field(default_factory=Limits)
    shuffling: Shuffling = Field(default_factory=Shuffling)

    def check_shuffling(self) -> None:
        if self.rules.replacement and not self.shuffling.perfect:
            raise KeyProblem("shuffling.riffles", f"needs a shoe to shuffle, and rules.decks is {INFINITE}")
