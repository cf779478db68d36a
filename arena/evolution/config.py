"""The `evolution` section of a config."""

from itertools import chain
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from arena.config.section import ONE_OR_MORE, Count, KeyProblem, Section, Whole, match_word, one_of
from arena.games.game import AnyGame
from arena.players.genomes import built_in_genomes
from arena.ranking.config import TournamentConfig

SCHEMES = "ten-dyke", "generational", "cma-es", "es", "nsga-2"
TEN_DYKE, GENERATIONAL, CMA_ES, ES, NSGA_2 = SCHEMES
POOL, FIXED, HALL_OF_FAME, EXPLOITERS = SOURCES = "pool", "fixed", "hall-of-fame", "exploiters"
LEADER, STRONGEST = "leader", "strongest"

_DEFAULT_POOL_SIZE = 32
_UNLIMITED = 10**12
_MEASUREMENTS = 20

_Share = Annotated[float, Field(ge=0, le=1)]
_Size = Annotated[Whole, Field(ge=1, le=1000)]


def _operator(value: Any) -> Any:
    if isinstance(value, dict) and "use" not in value:
        raise ValueError("needs `use`, which names the operator, as in {use: tournament, tournsize: 4}")
    return value if value is None or isinstance(value, dict) else {"use": value}


Operator = Annotated[dict[str, Any] | None, BeforeValidator(_operator)]
"""`use` is a name, `file.py:function` or a function. The other keys are passed to it."""

_SCORED_KEYS = ("fitness", "opponents", "hall_of_fame", "exploiters")
_KEYS_BY_SCHEME = {
    TEN_DYKE: ("mutation",),
    GENERATIONAL: ("mutation", "selection", "crossover", "crossover_rate", "elites", *_SCORED_KEYS),
    CMA_ES: _SCORED_KEYS,
    ES: ("step", *_SCORED_KEYS),
    NSGA_2: ("mutation", "crossover", "crossover_rate", *_SCORED_KEYS),
}


class HallOfFame(Section):
    """How many past leaders are kept as opponents, and how often one is added."""

    size: _Size = 20
    every: Count = 5


class Exploiters(Section):
    """How often a counter-strategy to the leader is evolved, by how long a search, and how many are kept."""

    size: _Size = 20
    every: Count = 5
    count: Annotated[Whole, Field(ge=4, le=1000)] = 12
    evenings: Count = 20
    per_evening: _Size = 4
    start: Annotated[str, one_of(LEADER, STRONGEST)] = LEADER
    focus: Annotated[float, Field(ge=0, le=10)] = 0
    sigma: Annotated[float, Field(gt=0, le=100)] | None = None
    step: Annotated[float, Field(gt=0, le=100)] | None = None

    @property
    def search_step(self) -> float:
        return self.step or (self.sigma or 0) / 4


class Evolution(Section):
    """The `evolution` section. Its defaults depend on the scheme."""

    scheme: Annotated[str, one_of(*SCHEMES)] = TEN_DYKE
    start: Any = "random"
    evenings: Count | None = None
    hands: Count | None = None
    seconds: Annotated[float, Field(gt=0)] | None = None
    plateau: Count | None = None
    measure_every: Count | None = None
    race_hands: Count | None = None
    sigma: Annotated[float, Field(ge=0, le=100)] | None = None
    step: Annotated[float, Field(gt=0, le=100)] | None = None
    selection: Operator = None
    crossover: Operator = None
    crossover_rate: _Share | None = None
    mutation: Operator = None
    elites: Annotated[Whole, Field(ge=0)] | None = None
    fitness: Operator = None
    opponents: Annotated[list[Annotated[str, one_of(*SOURCES)]], Field(min_length=1), ONE_OR_MORE] | None = (
        None
    )
    hall_of_fame: HallOfFame | None = None
    exploiters: Exploiters | None = None
    leaderboard: Annotated[str, one_of("pool", "champion")] = "pool"

    @property
    def last_evening(self) -> int:
        return self.evenings or _UNLIMITED

    @model_validator(mode="after")
    def _fill_defaults(self) -> Self:
        for key in dict.fromkeys(chain(*_KEYS_BY_SCHEME.values())):
            if key not in _KEYS_BY_SCHEME[self.scheme] and getattr(self, key) is not None:
                schemes = " and ".join(scheme for scheme in SCHEMES if key in _KEYS_BY_SCHEME[scheme])
                raise KeyProblem(key, f"applies only to {schemes}")
        self.start = match_word(self.start, ("random", "defaults")) or self.start
        usual = 1500 if self.scheme == TEN_DYKE else 100
        self.evenings = self.evenings or (None if self.hands or self.seconds else usual)
        span = min(self.evenings or usual, 4 * (self.plateau or _UNLIMITED))
        self.measure_every = self.measure_every or max(span // _MEASUREMENTS, 1)
        self.sigma = (20 if self.scheme == CMA_ES else 5) if self.sigma is None else self.sigma
        if self.scheme == CMA_ES and not self.sigma:
            raise KeyProblem("sigma", "is where CMA-ES's step starts, so it can't be 0")
        if self.scheme == ES and not self.sigma:
            raise KeyProblem("sigma", "is how far the samples lie from the centre, so it can't be 0")
        defaults = {
            "step": self.sigma / 10,
            "mutation": {"use": "gaussian"},
            "selection": {"use": "tournament"},
            "crossover": {"use": "blend"},
            "crossover_rate": 0.7,
            "elites": 1,
            "fitness": {"use": "mean"},
            "opponents": [POOL, FIXED],
        }
        for key in _KEYS_BY_SCHEME[self.scheme]:
            setattr(self, key, defaults.get(key) if getattr(self, key) is None else getattr(self, key))
        for source, section in (HALL_OF_FAME, HallOfFame), (EXPLOITERS, Exploiters):
            key = source.replace("-", "_")
            if source in (self.opponents or ()):
                setattr(self, key, getattr(self, key) or section())
            elif getattr(self, key):
                raise KeyProblem(key, f"has no effect unless {source} is among the opponents")
        if search := self.exploiters:
            if search.step and self.scheme != ES:
                raise KeyProblem("exploiters.step", f"applies only to {ES}")
            search.sigma = search.sigma or (min(2 * self.sigma, 100) if self.scheme == ES else 40)
            search.step = search.search_step if self.scheme == ES else None
        return self


class EvolutionConfig(TournamentConfig):
    hints: ClassVar[dict[str, str]] = {"study": "This config is a study: run it with `arena study`."}
    breeds: ClassVar[bool] = True

    evolution: Evolution = Field(default_factory=Evolution)

    def default_pool(self, game: AnyGame) -> list[Any]:
        """With no pool given, the game's built-in genome with the fewest genes evolves against itself."""
        return [{"bot": name, "count": _DEFAULT_POOL_SIZE} for name in built_in_genomes(game.name)[:1]]
