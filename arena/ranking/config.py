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
    """The `tournament` section: its length, its schedule, and how luck and bots are handled."""

    hands: Count | None = None
    seconds: Annotated[float, Field(gt=0)] | None = None
    until: Annotated[Any, PlainValidator(_until)] = None
    schedule: Annotated[str, one_of(*SCHEDULES)] = "auto"
    stages: Annotated[Whole, Field(ge=1, le=MAX_ENTRANTS)] | None = None
    duplicate: bool = True
    remove_luck: bool | None = None
    aivat: bool | None = None
    sandbox: SandboxKey = None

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
