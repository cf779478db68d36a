"""What the dealer is asked to do, and what it gives back. All of it can travel to a worker."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from arena.cards.streams import Seed
from arena.compiling.kernel import Array
from arena.config.section import Section
from arena.games.game import Transcript
from arena.players.kit import Kit, Player

MAX_SITTINGS = 256
"""In one job. They are all open at once, so that Python bots are served in batches."""


@dataclass(frozen=True, eq=False)
class Setup:
    """What stays the same from job to job."""

    game: str
    settings: Section
    seats: int
    kits: Sequence[Kit]
    seed: Seed
    stop_on_fault: bool = False
    teams: Sequence[str | None] = ()
    """For each kit, the partnership whose winnings it shares."""


@dataclass(slots=True)
class Job:
    """Its result depends on nothing but these and the setup."""

    stage: str
    """Each stage of a run has deals and random streams of its own."""
    first_sitting: int
    lineups: Array
    """For each sitting, the player in each seat."""
    deals: Array
    """For each sitting, the number of its sequence of deals."""
    hands: int
    players: Sequence[Player]
    records: Array | None = None
    """Each player's public record so far; blank if None."""
    record_share: float = 0
    luck_samples: int = 0


@dataclass(frozen=True)
class Fault:
    player: int
    entry: int
    """The pool entry that the player comes from."""
    stage: str
    sitting: int
    hand: int
    seat: int
    method: str
    problem: str
    spot: str
    traceback: str

    def describe(self, name: str) -> str:
        heading = f"{name}, in {self.method}(), sitting {self.sitting}, hand {self.hand}: {self.problem}"
        return "\n".join(filter(None, [heading, self.spot, self.traceback]))


@dataclass(slots=True)
class Played:
    outcomes: Array
    """An OUTCOME for each sitting and seat."""
    faults: list[Fault] = field(default_factory=list)
    transcripts: list[tuple[int, Transcript]] = field(default_factory=list)
    """Each with its sitting's place in the job."""
    tallies: Array | None = None
    """The game's own numbers, for each sitting and seat."""
