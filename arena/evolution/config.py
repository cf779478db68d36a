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
SOURCES = "pool", "fixed", "styles", "hall-of-fame", "exploiters"
POOL, FIXED, STYLES, HALL_OF_FAME, EXPLOITERS = SOURCES
LEADER, STRONGEST = "leader", "strongest"
SITTING, RUN, EVENINGS = "sitting", "run", "evenings"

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
    """How many past leaders are kept as opponents."""
    every: Count = 5
    """Evenings between additions."""


class Exploiters(Section):
    """How often a counter-strategy to the leader is evolved, by how long a search, and how many are kept."""

    size: _Size = 20
    """How many exploiters are kept. The most easily beaten makes room."""
    every: Count = 5
    """Evenings between new ones."""
    count: Annotated[Whole, Field(ge=4, le=1000)] = 12
    """Genomes in each search for one."""
    evenings: Count = 20
    """The length of that search."""
    per_evening: _Size = 4
    """Its tables for each genome in an evening."""
    start: Annotated[str, one_of(LEADER, STRONGEST)] = LEADER
    """Where it begins: at the `leader`, or at the `strongest` exploiter of late."""
    focus: Annotated[float, Field(ge=0, le=10)] = 0
    """At 0, all are met equally often. Otherwise the nth strongest is met in proportion to 1 / n to this
    power."""
    sigma: Annotated[float, Field(gt=0, le=100)] | None = None
    """As `evolution.sigma`. By default 40, or under `es` twice the run's."""
    step: Annotated[float, Field(gt=0, le=100)] | None = None
    """As `evolution.step`. By default a quarter of the exploiters' `sigma`."""

    @property
    def search_step(self) -> float:
        return self.step or (self.sigma or 0) / 4


class Evolution(Section):
    """How a pool is bred. An evening is one generation."""

    scheme: Annotated[str, one_of(*SCHEMES)] | None = None
    """`ten-dyke`, `generational`, `cma-es`, `es` or `nsga-2`. Without one, Arena chooses it, and also the
    start, the opponents and the lengths that the config leaves out. Other keys' defaults are those under a
    named scheme."""
    start: Any = "random"
    """Where genes that the pool doesn't give come from: `random`, `defaults`, one or more genome files, or
    a run's folder. A folder gives the genomes on its leaderboard, or only its champion if an array has
    over 1,000 values."""
    evenings: Count | None = None
    """How many to play. By default 1,500 under `ten-dyke`, and otherwise 100; with `hands` or `seconds`,
    no limit."""
    hands: Count | None = None
    """A limit on the hands of all the evenings together. The race and the final scoring come on top."""
    seconds: Annotated[float, Field(gt=0)] | None = None
    """A limit on the evenings' time."""
    plateau: Count | None = None
    """Stops after this many evenings with no new best against the field."""
    measure_every: Count | None = None
    """Evenings between measurements against the field. By default a twentieth of the run."""
    race_hands: Count | None = None
    """Hands in the whole race for champion. By default `tournament.hands`, or else as many as the evenings
    had, from 10,000 to a million; and at least eight evenings' worth. Each of the three measures of
    progress gets half as many, up to 750,000, and always enough for an interval."""
    sigma: Annotated[float, Field(ge=0, le=100)] | None = None
    """The size of a mutation, or of the spread of samples, in percent of a gene's range. By default 5, or
    20 under `cma-es`."""
    step: Annotated[float, Field(gt=0, le=100)] | None = None
    """How far `es` moves a value in an evening, in the same unit. By default a tenth of `sigma`."""
    selection: Operator = None
    """For `generational`: `tournament`, the default, or `random`."""
    crossover: Operator = None
    """For `generational` and `nsga-2`: `blend`, the default, `uniform` or `two-point`."""
    crossover_rate: _Share | None = None
    """The chance that two parents are crossed; by default 0.7."""
    mutation: Operator = None
    """`gaussian`, the default, or `polynomial`. Not for `cma-es` or `es`."""
    elites: Annotated[Whole, Field(ge=0)] | None = None
    """For `generational`: how many of the best stay unchanged; by default 1."""
    fitness: Operator = None
    """`mean`, the default; `worst`; or `diminishing`, a mean in which results well beyond its `scale` of 50
    count by their logarithm. This and the next keys on opponents aren't for `ten-dyke`."""
    opponents: Annotated[list[Annotated[str, one_of(*SOURCES)]], Field(min_length=1), ONE_OR_MORE] | None = (
        None
    )
    """Whom genomes are scored against: any of `pool`, `fixed`, `styles`, `hall-of-fame` and `exploiters`.
    Each gets a share of the seats for each time that it is named. By default the first two."""
    hall_of_fame: HallOfFame | None = None
    """Past leaders, kept as opponents."""
    exploiters: Exploiters | None = None
    """Counter-strategies, each a genome of the leader's own bot that is evolved against it: by CMA-ES, or
    by `es` under that scheme or with over 1,000 values."""
    leaderboard: Annotated[str, one_of("pool", "champion")] = "pool"
    """Who is in the final scoring: the whole `pool`, or only the `champion` and the bots that don't
    evolve."""
    evolve_all: bool = False
    """With true, every bot with genes evolves unless its entry says `evolve: false`, even a genome or a bot
    that is named alone."""
    records_last: Annotated[str, one_of(SITTING, RUN, EVENINGS)] = SITTING
    """How long `view.records` last: a `sitting`, as in a tournament; the whole `run`, with its race and its
    scoring; or the `evenings`, after which the scoring starts each sitting blank."""

    @property
    def keeps_records(self) -> bool:
        """From one evening to the next."""
        return self.records_last != SITTING

    @property
    def scores_with_records(self) -> bool:
        return self.records_last == RUN

    @property
    def last_evening(self) -> int:
        return self.evenings or _UNLIMITED

    @model_validator(mode="after")
    def _fill_defaults(self) -> Self:
        if self.scheme is None:  # the config is read again once one has been chosen
            return self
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
            raise KeyProblem("sigma", "is CMA-ES's first step, so it can't be 0")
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
