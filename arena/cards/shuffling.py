"""The `shuffling` section of a config, which every card game shares.

A game adopts imperfect shuffles in four steps:

1. Its settings get `shuffling: Shuffling = Field(default_factory=Shuffling)`.
2. `set_table` calls `settings.shuffling.write(table["deck"])`.
3. As a hand ends, its rules call `throw_in_sorted` for each hand of cards, or `throw_in` for each card
   where the order is someone's choice. `shuffle` and `draw` are used as ever.
4. `allows_duplicate` and `measures_luck` are false unless `settings.shuffling.perfect`, since the next
   deal then depends on the play, and the unseen cards aren't equally likely.
"""

from typing import Annotated, Self

from pydantic import Field, model_validator

from arena.cards.deck import load_imperfect_shuffle
from arena.compiling.kernel import Record
from arena.config.section import KeyProblem, Section, Whole

MAX_RIFFLES = 100


class Shuffling(Section):
    """How the deck is shuffled between hands: perfectly, or by riffles and a cut."""

    riffles: Annotated[Whole, Field(ge=0, le=MAX_RIFFLES)] | None = None
    """The riffles in each shuffle, 0 to 100. With 0 the cards are only gathered and cut. By default every
    shuffle is perfect."""
    cut: bool = True
    """Whether the deck is cut after the riffles."""

    @property
    def perfect(self) -> bool:
        return self.riffles is None

    @model_validator(mode="after")
    def _check_cut(self) -> Self:
        if self.perfect and not self.cut:
            raise KeyProblem("cut", "applies only to an imperfect shuffle; give `riffles` too")
        return self

    def write(self, deck: Record) -> None:
        if not self.perfect:
            load_imperfect_shuffle()
        deck["imperfect"], deck["riffles"], deck["cut"] = not self.perfect, self.riffles or 0, self.cut
