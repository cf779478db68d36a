"""Pontoon's sections of a config."""

from typing import Annotated

from pydantic import Field

from arena.cards.shuffling import Shuffling
from arena.config.section import Section, Whole, one_of
from arena.games.banking.limits import Limits
from arena.games.pontoon.layout import DEALS, MOST_HANDS


class PontoonRules(Section):
    deal: Annotated[str, one_of(*DEALS)] = "passes"
    """The deal `passes` to a natural, `rotates` every round, or `stays` with the last seat."""
    split_hands: Annotated[Whole, Field(ge=1, le=MOST_HANDS)] = 2
    """The most hands that a player may split into, 1 to 4."""
    stacking: bool = False
    """Whether players choose the order of their discards. It needs `shuffling.riffles`."""


class PontoonSettings(Section):
    rules: PontoonRules = Field(default_factory=PontoonRules)
    betting: Limits = Field(default_factory=Limits)
    shuffling: Shuffling = Field(default_factory=Shuffling)
