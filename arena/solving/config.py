"""The `exploit` and `solving` sections of a config."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from arena.config.section import ONE_OR_MORE, Count, Section, Whole, one_of
from arena.games.game import AnyGame
from arena.ranking.config import TournamentConfig
from arena.solving.betting_tree import SIZES, Sizes

EXACT, LEARN, LOCAL, EVOLVE = METHODS = "exact", "learn", "local", "evolve"
SEES = ("quality", "hand", "board")
"""In the order of the buckets' details."""

Seconds = Annotated[float, Field(gt=0)]
_Sizes = Annotated[list[Annotated[str, one_of(*SIZES)]], ONE_OR_MORE]


class Exploit(Section):
    """How a reply is found. The `tournament` section says how long it is then scored."""

    method: Annotated[str, one_of(EXACT, LEARN, LOCAL)] | None = None
    hands: Count | None = None
    seconds: Seconds = 400


class ExploitConfig(TournamentConfig):
    """Its pool is the one bot to exploit."""

    exploit: Exploit = Field(default_factory=Exploit)


class OtherTable(Section):
    """Changes to the config's stakes or seats, which the same bot is to be solved for too."""

    betting: dict[str, Any] = Field({})
    tables: dict[str, Any] = Field({})
    deals: Count | None = None


class Solving(Section):
    """How a game is solved."""

    deals: Count = 10_000_000
    iterations: Count = 100_000
    exploitability: Annotated[float, Field(ge=0)] = 0.05
    seconds: Seconds | None = None
    buckets: Annotated[Whole, Field(ge=1, le=100_000)] = 24
    sees: Annotated[str, one_of(*SEES)] = "board"
    opens: _Sizes = Field(list(Sizes().opens))
    bets: _Sizes = Field(list(Sizes().bets))
    raises: _Sizes = Field(list(Sizes().raises))
    reraises: _Sizes = Field(list(Sizes().reraises))
    also: list[OtherTable] = Field([])


class SolvingConfig(ExploitConfig):
    """`exploit` and `tournament` say how the solution of a large game is measured."""

    needs_players: ClassVar[bool] = False
    hints: ClassVar[dict[str, str]] = {
        "evolution": "This config is an evolution. To solve its rules, copy its game's sections into another."
    }
    solving: Solving = Field(default_factory=Solving)

    def default_pool(self, game: AnyGame) -> list[Any]:
        return []
