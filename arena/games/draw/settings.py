"""Five-card draw's sections of a config."""

from typing import Annotated, ClassVar

from pydantic import Field

from arena.cards.notation import JOKERS
from arena.cards.shuffling import Shuffling
from arena.config.section import Section, Whole
from arena.games.betting.settings import PokerBetting
from arena.games.draw.ranking import Pack


class DrawBetting(PokerBetting):
    streets: ClassVar[int] = 2


class DrawRules(Section):
    jokers: Annotated[Whole, Field(ge=0, le=len(JOKERS))] = 0
    """0, 1 or 2. They are wild, and are written `X1` and `X2`; `joker` is read too."""
    deuces_wild: bool = False
    """Whether the four deuces are wild, with or without jokers."""
    five_of_a_kind: bool = True
    """With false, which is Bell's rule, a wild card can't be one that is already held."""
    first_round: bool = True
    """Whether there is betting before the exchange."""

    @property
    def pack(self) -> Pack:
        return Pack(self.jokers, self.deuces_wild, self.five_of_a_kind)


class DrawSettings(Section):
    betting: DrawBetting = Field(default_factory=DrawBetting)
    rules: DrawRules = Field(default_factory=DrawRules)
    shuffling: Shuffling = Field(default_factory=Shuffling)
