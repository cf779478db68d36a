"""What the dealer is asked to do, and what it gives back. All of it can travel to a worker."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from arena.cards.streams import Seed
from arena.compiling.kernel import Array
from arena.config.section import Section
from arena.games.game import Transcript
from arena.games.registry import find_game
from arena.games.ruleset import Ruleset
from arena.hosts.sandbox.settings import Sandbox
from arena.players.spec import BotSpec, Player


@dataclass(frozen=True, eq=False)
class Setup:
    """What stays the same from job to job."""

    game: str
    """Its name, or the path of a user's own game."""
    settings: Section
    seats: int
    specs: Sequence[BotSpec]
    seed: Seed
    stop_on_fault: bool = False
    teams: Sequence[str | None] = ()
    """For each bot, the partnership whose winnings it shares."""
    sandbox: Sandbox | None = None

    @property
    def has_slow_bots(self) -> bool:
        return any(spec.is_slow for spec in self.specs)

    def default_budget(self, usual_hands: int) -> int:
        """Far smaller where each call may cost a second and some money."""
        return usual_hands // 200 if self.has_slow_bots else usual_hands

    @cached_property
    def ruleset(self) -> Ruleset:
        return Ruleset(find_game(self.game), self.settings, self.seats)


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
    streams: Array | None = None
    """For each sitting, the number of its bots' random streams; by default the sitting's own."""
    keeps_biggest: bool = False
    examples: int = 0
    """How many hands to record as examples."""
    first_hand: int = 0
    """The number in the run of its first hand, or 0 if its hands have none."""
    noted: bool = False
    """Whether every decision is noted."""
    silent: bool = False
    """Whether the bots are kept quiet, as when they repeat what they have played."""
    known_policies: Sequence[int] = ()
    """The players whose policies AIVAT is to use."""
    names: Sequence[str] = ()
    """Of the players, for their log lines."""
    by_stretch: bool = False
    """Whether winnings are added up by stretch of the sitting too."""
    add_up: "Callable[[Job, Played], Any] | None" = None
    """With this, a worker sends back its `sums` in place of the outcomes and the tallies."""

    @property
    def size(self) -> int:
        """In hands, if no sitting ends early. Each of them has a number all the same."""
        return len(self.lineups) * self.hands

    def number_of(self, place: int, hand: int) -> int | None:
        """Of a sitting's hand, in the run."""
        return self.first_hand + place * self.hands + hand if self.first_hand else None

    def part(self, start: int, end: int) -> "Job":
        return replace(
            self,
            first_sitting=self.first_sitting + start,
            lineups=self.lineups[start:end],
            deals=self.deals[start:end],
            streams=None if self.streams is None else self.streams[start:end],
            examples=max(self.examples - start, 0),
            first_hand=self.number_of(start, 0) or 0,
        )


@dataclass
class Fault:
    """A bot's exception or illegal answer, with where it happened."""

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
    recorded_as: int | None = None
    """The hand's number in the run's record, if it is there."""
    number: int | None = None
    """The hand's number in the run."""
    bot: str = ""
    """Its class and its file, which all its genomes share."""
    kind: str = ""
    count: int = 1
    """The faults that it stands for: itself, and later ones of its kind that weren't kept."""


class Breach(NamedTuple):
    """A sandboxed bot's process was ended."""

    player: int
    sitting: int
    reason: str


Recorded = tuple[int, Transcript]
"""A hand, with its sitting's place in the job."""


@dataclass(slots=True)
class Played:
    """A job's result."""

    outcomes: Array
    """An OUTCOME for each sitting and seat."""
    faults: list[Fault] = field(default_factory=list)
    transcripts: list[Recorded] = field(default_factory=list)
    tallies: Array | None = None
    """The game's own numbers, for each sitting and seat."""
    by_stretch: Array | None = None
    """A BY_STRETCH for each sitting, if the job asks for them."""
    biggest: list[Recorded] = field(default_factory=list)
    """The biggest hand of each part of the job."""
    examples: list[Recorded] = field(default_factory=list)
    fault_hands: list[Recorded] = field(default_factory=list)
    breaches: list[Breach] = field(default_factory=list)
    printed: dict[int, str] = field(default_factory=dict)
    """The start of each sandboxed player's output."""
    stopped: bool = False
    """Whether a fault or a breach cut the job short."""
    notes: list[Array] = field(default_factory=list)
    """Arrays of NOTE, each sitting's in order."""
    reasons: dict[tuple[int, int], list[str]] = field(default_factory=dict)
    """With notes: what a slow bot said of each of its decisions, by its sitting's number and its seat."""
    policy_luck: Array | None = None
    """By AIVAT, for each sitting and seat; NaN where no policy was known."""
    unused_policies: dict[int, str] = field(default_factory=dict)
    false_policy: tuple[int, str] | None = None
    """Like the unused ones, a player and what is wrong. This one came to light in play."""
    sums: Any = None

    def extend(self, part: "Played") -> None:
        """Takes in the next part of the same job."""
        start = len(self.outcomes)
        self.outcomes = np.concatenate([self.outcomes, part.outcomes])
        for name in ("tallies", "by_stretch"):
            if getattr(self, name) is not None and getattr(part, name) is not None:
                setattr(self, name, np.concatenate([getattr(self, name), getattr(part, name)]))
        for name in ("transcripts", "biggest", "examples", "fault_hands"):
            getattr(self, name).extend((start + place, hand) for place, hand in getattr(part, name))
        for notes in part.notes:
            notes["place"] += start
        self.notes += part.notes
        self.reasons |= part.reasons
        self.faults += part.faults
        self.breaches += part.breaches
        self.printed = part.printed | self.printed
        self.stopped = part.stopped
