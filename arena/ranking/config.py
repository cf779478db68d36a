"""The `tournament` section of a config."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, PlainValidator, model_validator

from arena.config.section import Count, KeyProblem, Section, Whole, match_word, one_of
from arena.hosts.sandbox.settings import Sandbox, SandboxKey
from arena.runs.config import PlayConfig

SCHEDULES = ("auto", "round-robin", "balanced", "gauntlet", "elimination")
MAX_ENTRANTS = 1000


def _until(value: Any) -> str | float | None:
    if value is None or (isinstance(value, int | float) and not isinstance(value, bool) and value > 0):
        return value
    if word := match_word(value, ["winner"]):
        return word
    raise ValueError(f"should be 'winner', or the largest half-width of an interval, not {value!r:.60}")


class Tournament(Section):
    """How bots are compared. In an evolution, these keys govern the final scoring."""

    hands: Count | None = None
    """Hands in the whole tournament, adding up all tables and duplicate deals. Only whole rounds are
    played. By default 200,000, or ten rounds if that is more. The default is 10,000,000 with `until`,
    1,000 with a slow bot, and no limit with `seconds`."""
    seconds: Annotated[float, Field(gt=0)] | None = None
    """A limit on the time."""
    until: Annotated[Any, PlainValidator(_until)] = None
    """Stops early: `winner` once one bot is clearly best, or a number once every interval's half-width is
    below it."""
    schedule: Annotated[str, one_of(*SCHEDULES)] = "auto"
    """Who sits with whom: `auto`, `round-robin`, `balanced`, `gauntlet` or `elimination`."""
    stages: Annotated[Whole, Field(ge=1, le=MAX_ENTRANTS)] | None = None
    """For `elimination`. By default, enough to halve the number of bots each time."""
    duplicate: bool = True
    """Whether each deal is played again with the bots in each other's seats."""
    remove_luck: bool | None = None
    """Whether the luck of the cards is measured and taken out. By default it is where that saves
    time: with plain Python bots, and in the sandbox, but for a long heads-up match of compiled bots."""
    aivat: bool | None = None
    """Whether luck removal also uses a bot's `policy`. By default it does if `remove_luck` is given as
    true, or a bot is slow."""
    sandbox: SandboxKey = None
    """`true` confines each user's bot to processes of its own. It also takes `process`, or the keys below."""

    @model_validator(mode="after")
    def _check_combination(self) -> Self:
        if self.stages and self.schedule != "elimination":
            raise KeyProblem("stages", "applies only to the elimination schedule")
        if self.until and self.schedule == "elimination":
            raise KeyProblem("until", "can't be used with elimination, whose stages each have a set length")
        if self.aivat and self.remove_luck is False:
            raise KeyProblem("aivat", "is a way to remove luck, which `remove_luck` turns off")
        return self


class TournamentConfig(PlayConfig):
    hints: ClassVar[dict[str, str]] = {
        "evolution": "This config is an evolution: run it with `arena evolve`.",
        "learning": "This config learns a table: run it with `arena learn GAME`.",
        "solving": "This config solves a game: run it with `arena solve`.",
        "study": "This config is a study: run it with `arena study`.",
    }
    tournament: Tournament = Field(default_factory=Tournament)

    def sandbox_limits(self) -> Sandbox | None:
        return self.tournament.sandbox
