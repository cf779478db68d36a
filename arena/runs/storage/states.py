"""What each kind of run stores besides its tables and arrays. The names are part of the stored format."""

from dataclasses import dataclass
from typing import Any

from arena.runs.storage.database import Row
from arena.runs.storage.stored import Stored


@dataclass(frozen=True)
class Inputs:
    """What a run must find unchanged to play on."""

    config: Row
    files: dict[str, str]
    """The digest of each copy of a user's file."""


@dataclass(frozen=True)
class RecordedHands:
    """How much of the file of recorded hands is saved."""

    hands: int = 0
    bytes: int = 0
    crc32: int | None = 0
    """None if it isn't known."""


@dataclass(frozen=True)
class GameTable:
    """One of the tables that a game adds to a leaderboard."""

    name: str
    title: str
    brief: bool
    drawing: list[str]


@dataclass(frozen=True)
class PairNames:
    """What the arrays of pairs are of."""

    names: list[str]
    scale: float


@dataclass(frozen=True)
class StageState:
    """Where a stage of a tournament has got to. Its sums are arrays under its name."""

    rounds: int
    time_limit: float | None
    seconds: float
    looks: int
    last_look: int
    ended_by: str | None
    legs: list[tuple[int, int]]
    unused_policies: list[tuple[int, str]]
    false_policy: tuple[int, str] | None


@dataclass(frozen=True)
class RaceResult:
    """The race for champion that was run after this evening."""

    evening: int
    champion: int
    """Its place in the pool."""
    note: str


class RunState(Stored):
    """What every run has."""

    kind: str = ""
    game: str = ""
    unit: str = ""
    seed: int | str = 0
    versions: dict[str, str] = {}
    played: str = ""
    """The game, its seats and its stakes, in words."""
    rules: Row | None = None
    """The same, as a config has them."""
    bots: list[Any] = []
    """How the folder's config names each pool entry's bot."""
    mismatches: list[str] = []
    """Notes on genomes that were bred for other rules."""
    migration_notes: list[str] = []
    """What it lacks because an earlier release began it."""
    inputs: Inputs | None = None
    config_additions: Row = {}
    """Keys that config.yaml lacks, each by its path, with the value under which the run was played."""

    finished: bool = False
    """Whether it has results, which stay while it is played on."""
    unpublished: bool = False
    """Whether it has been played on since its results."""
    added: list[int] = []
    """The evenings that each extension adds."""
    reopened: list[int] = []
    """The evening after which each extension began. One that is still waiting has none."""
    next_hand: int = 0
    """The number that follows the evenings' hands. With 0, only recorded hands have numbers."""
    stages: dict[str, StageState] = {}
    recorded: RecordedHands = RecordedHands()
    disqualified: dict[str, str] = {}
    """The reason, by the bot's name."""
    shared_state: dict[str, list[str]] = {}
    """By bot, the variables that its sittings would have shared."""
    not_compiled: dict[str, str] = {}
    """By `@compiled` bot, why it played as plain Python in the sandbox."""

    hands: int = 0
    decisions: int = 0
    play_seconds: float = 0.0
    notes: list[str] = []
    winner: str | None = None
    challenger: str | None = None
    """A gauntlet's first bot, where it is compared with each other one at their shared tables."""
    standing: str | None = None
    """Who leads whom, in a sentence. It is also among the notes."""
    champion: Row | None = None
    verdict: str | None = None
    """How an evolution's champion did against the panel."""
    conclusion: str | None = None
    exploitability: Row | None = None
    pairs: PairNames | None = None
    game_tables: list[GameTable] = []
    dynamics: Row | None = None
    """The settings of its population dynamics, once they have been asked for."""
    leaks: dict[str, Row] = {}
    """By bot, once they have been asked for."""

    @property
    def is_closed(self) -> bool:
        """Whether its results are those of all that it has played."""
        return self.finished and not self.unpublished

    @property
    def has_extensions_waiting(self) -> bool:
        return len(self.added) > len(self.reopened)


PANEL_FIGURES = "champion", "unevolved", "gain"


class EvolutionState(RunState):
    """An evolution's checkpoint, and what it found. A genome is stored as `Genome.saved` gives it."""

    evenings: int = 0
    ending: str | None = None
    """Why the evenings ended, once they have."""
    births: int = 0
    living: list[tuple[int, list[Any]]] = []
    """Each genome of the pool, with its place."""
    opponents: Row | None = None
    fitnesses: list[Any] = []
    objectives: list[str] = []
    objective_values: list[Any] = []
    unmeasured: list[tuple[int, list[Any]]] = []
    """Leaders that have yet to play the field, each with its evening."""
    snapshots: list[int] = []
    """The evenings in the table of that name."""
    race: RaceResult | None = None

    progress_on_panel: bool = False
    """Whether the table `progress` was measured against the panel."""
    panel: dict[str, Row] | None = None
    """What the champion and the unevolved bot win from the panel, and the gain."""
    choices: str | None = None
    """What Arena chose, where the config named no scheme."""
    roles: str | None = None
    champion_in_words: list[str] = []
    gene_labels: dict[str, Row] = {}
    measured: dict[str, str] = {}
    """Words for the captions of its progress."""


class StudyState(RunState):
    """A study's checkpoint, and what it found."""

    tasks_done: dict[str, int] = {}
    """By the table that they fill."""
    faults_while_evolving: dict[str, int] = {}
    """By variant."""
    remarks: dict[str, str] = {}
    factors: list[str] = []
    swept: list[str] = []
    choices: str | None = None
    """What Arena chose, where the config named no scheme."""


class ExploitState(RunState):
    """How a reply was found."""

    doubt: str | None = None
    """Why its figure isn't exact."""
    sitting_hands: int | None = None
    """The length that it was measured at, if the bot may change during a sitting."""
    adapts: bool = False
    """Whether the bot remembers earlier hands, or reads the records."""
    learned: Row | None = None
    tried: dict[str, float] = {}
    """What each method's reply won in a short trial."""
    tried_margins: dict[str, float] = {}
    lost_later: float | None = None
    """What a learned start forgoes on the river, by a trial."""
    no_ranges: str | None = None
    """Why the reply over ranges was left out, at a table where it is the default."""
    first_hand_only: str | None = None
    """Why a reply over ranges holds only for a sitting's first hand."""
    no_time_for_turn: bool = False
    saved_reply_wins: float | None = None
    """Where that is less than the figure, since it leaves out the turn."""


class SolutionState(ExploitState):
    """A solution is measured by a reply to it."""

    solved: list[Row] = []
    """The facts of each table that was solved."""
