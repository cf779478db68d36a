"""The `exploit` and `solving` sections of a config."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from arena.config.section import ONE_OR_MORE, Count, Section, Whole, one_of
from arena.games.game import AnyGame
from arena.ranking.config import TournamentConfig
from arena.solving.betting_tree import SIZES, Sizes

EXACT, RANGES, LEARN, LOCAL, EVOLVE = METHODS = "exact", "ranges", "learn", "local", "evolve"
SEES = ("quality", "hand", "board")
"""In the order of the buckets' details."""

Seconds = Annotated[float, Field(gt=0)]
_Sizes = Annotated[list[Annotated[str, one_of(*SIZES)]], ONE_OR_MORE]


class Exploit(Section):
    """How a reply is found. The `tournament` section says how long it is then scored."""

    method: Annotated[str, one_of(EXACT, RANGES, LEARN, LOCAL)] | None = None
    """`exact`, `ranges`, `learn` or `local`. By default the strongest that applies."""
    hands: Count | None = None
    """Hands from which `learn` learns. By default 30 million, or 1 million in a small game. The reply is
    then scored over `tournament.hands`: by default as many again, from 100,000 up to 4 million for `learn`
    or 200,000 otherwise."""
    boards: Count | None = None
    """Turns on which `ranges` works out its reply. It takes 20 times as many rivers. By default 400, or
    fewer in proportion to `hands`."""
    seconds: Seconds = 400
    """A limit on the time for learning. Unless `tournament` gives a length, scoring gets a quarter as
    long, or for `local` as long. `ranges` takes up to three quarters of it in all."""


class ExploitConfig(TournamentConfig):
    """Its pool is the one bot to exploit."""

    exploit: Exploit = Field(default_factory=Exploit)


class OtherTable(Section):
    """Changes to the config's stakes or seats, which the same bot is to be solved for too."""

    betting: dict[str, Any] = Field({})
    """Changes to the config's `betting`."""
    tables: dict[str, Any] = Field({})
    """Changes to its `tables`."""
    deals: Count | None = None
    """In place of `solving.deals`. The table is then solved on deals, even if the first is on boards."""
    boards: Count | None = None
    """In place of `solving.boards`."""
    chances: Count | None = None
    """In place of `solving.chances`."""
    passes: Count | None = None
    """In place of `solving.passes`."""
    paths: Annotated[Whole, Field(ge=1, le=100_000)] | None = None
    """In place of `solving.paths`."""


class Solving(Section):
    """How a game is solved."""

    deals: Count = 10_000_000
    """How many deals sampled CFR learns from, in a large game."""
    boards: Count | None = None
    """Solves heads-up hold'em over whole ranges, on this many boards, in place of `deals` and `sees`. The
    solution gives away far less on the river."""
    chances: Count = 5_000_000
    """With `boards`, or in traditional brag, about how many chances the strategy holds, at three or four to
    a byte. The decisions that matter most get more of them. Allow up to 100 for each board."""
    exact_rivers: Annotated[float, Field(ge=0, le=1)] = 0.33
    """With `boards`, the share of them on which the opponent makes the best reply on the river. More makes
    the solution harder to exploit in the end, but too tight until then."""
    passes: Count = 2000
    """In traditional brag, how many times CFR goes over the betting."""
    paths: Annotated[Whole, Field(ge=1, le=100_000)] | None = None
    """In traditional brag, a pass takes in each line that can arise once in about so many hands, and a sample
    of the rest. By default 2,000, or 200 where players start blind."""
    iterations: Count = 100_000
    """A limit on the iterations, in a small game."""
    exploitability: Annotated[float, Field(ge=0)] = 0.05
    """A small game is solved once a best reply wins less than this, in the run's unit."""
    seconds: Seconds | None = None
    """A limit on the time. Measuring the solution gets half as long again."""
    buckets: Annotated[Whole, Field(ge=1, le=100_000)] = 24
    """Into how many steps a hand's quality is grouped; in brag, its percentile."""
    sees: Annotated[str, one_of(*SEES)] = "board"
    """What tells hands apart. `quality` has even steps and nothing else. `hand` has finer steps among the
    best hands, and hold'em's 169 starting hands. `board` adds one's draw, and whether the board is paired,
    suited, connected or high. Earlier streets' buckets are forgotten."""
    opens: _Sizes = Field(list(Sizes().opens))
    """The sizes of the first raise before the flop. `least` is allowed too. So is `two pots`, which the
    bot learns to answer; where it would make that bet, it bets the pot."""
    bets: _Sizes = Field(list(Sizes().bets))
    """The sizes of a later street's first bet."""
    raises: _Sizes = Field(list(Sizes().raises))
    """The sizes of the next raise."""
    reraises: _Sizes = Field(list(Sizes().reraises))
    """The sizes of the raises after that."""
    also: list[OtherTable] = Field([])
    """Further tables to solve for the same bot. It plays the one with its number of players and the
    nearest stacks, or in traditional brag the same `start_blind`. Only the first table is measured."""

    def for_table(self, number: int) -> "Solving":
        """The config's own table is number 0."""
        if number == 0:
            return self
        own = self.also[number - 1].model_dump(exclude={"betting", "tables"}, exclude_none=True)
        return self.model_copy(update=({"boards": None} if "deals" in own else {}) | own)


class SolvingConfig(ExploitConfig):
    """`exploit` and `tournament` say how the solution of a large game is measured."""

    needs_players: ClassVar[bool] = False
    hints: ClassVar[dict[str, str]] = {
        "evolution": "This config is an evolution. To solve its rules, copy its game's sections into another."
    }
    solving: Solving = Field(default_factory=Solving)

    def default_pool(self, game: AnyGame) -> list[Any]:
        return []
