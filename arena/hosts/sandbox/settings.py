"""The `sandbox` key of a config."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from arena.config.section import Section, Whole, match_word, one_of
from arena.games.table import MAX_SEATS

CONFINED, PROCESS = "confined", "process"

_Seconds = Annotated[float, Field(gt=0, le=86_400)]


class Sandbox(Section):
    """Each limit is for one process of one bot."""

    isolation: Annotated[str, one_of(CONFINED, PROCESS)] = CONFINED
    """`confined`; or `process`, which keeps bots apart and times them, but confines nothing."""
    memory_mb: Annotated[Whole, Field(ge=32, le=1_000_000)] = 512
    """The address space that a bot may use, beyond what Python and Arena take."""
    decision_ms: Annotated[float, Field(gt=0, le=3_600_000)] = 10
    """What each request adds to the bot's CPU clock. Its wall clock gets twice this."""
    cpu_seconds: _Seconds = 5
    """The time that its CPU clock starts with, and the most that it can save up."""
    wall_seconds: _Seconds = 10
    """The same for its wall clock."""
    load_seconds: _Seconds = 20
    """The time allowed for importing the bot."""
    compile_seconds: Annotated[float, Field(ge=0, le=86_400)] = 120
    """The time allowed for compiling it. After that, or with 0, it plays as plain Python."""
    output_kb: Annotated[Whole, Field(ge=1, le=1_000_000)] = 1000
    """How much it may print. The first 10 kB are kept."""
    restarts: Annotated[Whole, Field(ge=0, le=1000)] = 2
    """How often a bot's process is started again, in a run or a league's match, before the bot is
    disqualified."""
    processes: Annotated[Whole, Field(ge=MAX_SEATS, le=400)] = 40
    """How many processes live at once, for each worker."""


def _short_forms(value: Any) -> Any:
    if value is None or match_word(value, ("false", "no", "off")):
        return None
    if match_word(value, ("true", "yes", "on")):
        return {}
    return {"isolation": value} if isinstance(value, str) else value


SandboxKey = Annotated[Sandbox | None, BeforeValidator(_short_forms)]
