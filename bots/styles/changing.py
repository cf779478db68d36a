from copy import copy
from typing import Any

from arena import BettingResult, Bot, Gene, Memory, compiled

from .brag import BragStyle
from .draw import DrawStyle
from .poker import Style


class Changing(Bot):
    """Plays by one set of genes for some hands, and then by another."""

    steady_hands = Gene.integer(100, 2000)
    has_changed = Memory(False)

    @compiled
    def hand_over(self, result: BettingResult) -> None:
        self.has_changed = result.hand + 1 >= self.steady_hands
        self.restart_random(result.hand + 1)


def with_two_sets(style: type[Bot]) -> Any:
    """Each gene becomes two, and its name gives the one in force."""
    members: dict[str, Any] = {"__module__": __name__}
    for name in dir(style):
        if isinstance(gene := getattr(style, name), Gene):
            first, later = f"first_{name}", f"later_{name}"
            members |= {first: copy(gene), later: copy(gene), name: in_force(first, later)}
    return type(style.__name__, (Changing, style), members)


def in_force(first: str, later: str) -> property:
    return property(lambda self: getattr(self, later) if self.has_changed else getattr(self, first))


TwoStyles: Any = with_two_sets(Style)
TwoDrawStyles: Any = with_two_sets(DrawStyle)
TwoBragStyles: Any = with_two_sets(BragStyle)


class Poker(TwoStyles):
    """A flawed player of hold'em or Leduc, whose flaws change."""


class Draw(TwoDrawStyles):
    """A flawed player of draw poker, whose flaws change."""


class Brag(TwoBragStyles):
    """A flawed player of brag, whose flaws change."""
