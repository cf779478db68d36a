"""What a game gives the dealer."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numba
import numpy as np

from arena.compiling.kernel import Array, Layout, Record, c_function, find_field, has_c_function
from arena.config.document import read_document
from arena.config.section import Section
from arena.errors import ArenaError
from arena.games.actions import Action
from arena.games.describing import keys_in_words, phrases
from arena.games.scenes import Finding, Scene
from arena.games.shared_cards import SharedCards
from arena.games.tracking import Tracker
from arena.games.turns import ADDRESSES
from arena.games.views import Decision, Result, Seated
from arena.progress import announce

SettingsT = TypeVar("SettingsT", bound=Section)
Rule = Callable[[Record, int], int]


class Rules(NamedTuple):
    """Three kernels, each of a table and a number."""

    start_hand: Rule
    """Deals the hand of this number, and offers the first turn. Returns 0 if the sitting can't go on."""
    act: Rule
    """Plays an action's code for the seat to act, and offers the next turn or settles the hand.
    Returns a verdict; after ILLEGAL, nothing has changed."""
    show: Rule
    """Turns the view to this seat, before the first hand or after any hand. Returns 0."""


@dataclass(frozen=True)
class Unit:
    """How results are shown: chips a hand, times `scale`."""

    name: str
    """Such as "antes per 100 hands"."""
    scale: float
    """What turns chips a hand into that."""


@dataclass(frozen=True)
class Transcript:
    """A finished hand: enough to play it again."""

    hand: int
    """Its number in the sitting."""
    deal: dict[str, Any]
    """The cards, and whatever else it started from, as plain data for JSON."""
    actions: list[tuple[int, Action]]
    """Each seat's action as it was played, after any adjustment."""
    won: list[int]
    """Each seat's gain."""


class HistoryFormat(NamedTuple):
    """A standard format in which a game records its hands, in place of JSON Lines."""

    file_name: str
    can_express: Callable[[Any, int], bool]
    """Takes the settings and the number of seats."""
    text: Callable[[Any, Transcript, Sequence[str], int, int], str]
    """Takes the settings, a hand, its players, its sitting, and its number in the file."""


class Knowledge(NamedTuple):
    """What a seat may know of the hidden state, beyond the actions that it has watched."""

    cards: list[int]
    """The cards that it has been shown."""
    facts: Hashable = ()
    """Whatever else has been declared, such as who is bust."""


class Game(ABC, Generic[SettingsT]):
    """A game's rules, views and settings, and what reports need of it."""

    name: ClassVar[str]
    """What results call the game."""
    summary: ClassVar[str]
    """One sentence about it."""
    seats: ClassVar[range]
    """The sizes of table that it allows."""
    default_seats: ClassVar[int]
    """The usual one."""
    against_house: ClassVar[bool] = False
    """Whether the seats play the house, so that their winnings needn't add up to nothing."""
    public_endings: ClassVar[bool] = False
    """Whether a league's entrant may read the lines of `narrate` that start "Showdown: " or "Result: ". By
    default he gets only the winnings. A scene's cards are face down for him unless he was shown them."""
    parts_of_a_chip: ClassVar[int] = 1
    """How many of the table's own chips make one of the view's, in a game that pays fractions."""
    chart_legend: ClassVar[str] = ""
    """Explains `chart_of`, in a game that has it."""
    usual_bot: ClassVar[str] = ""
    """The built-in bot that gives a person hints, and fills the table; by default the first."""
    sparring_bots: ClassVar[Sequence[str]] = ()
    """The first of these that fits the rules takes that one's place with a person."""
    model_bots: ClassVar[Sequence[str]] = ()
    """Built-in bots that play about as well as can be. Leaks are set beside the first that fits the rules."""
    panel: ClassVar[Sequence[str]] = ()
    """Varied built-in bots, crude ones too, that judge an evolution. Those made for other rules sit out."""
    styles: ClassVar[str] = ""
    """The built-in bot whose genes are drawn for `opponents: [styles]`."""
    tracker: ClassVar[type[Tracker]] = Tracker
    """Sorts the game's hands into parts, for `arena leaks`."""
    shared_cards: ClassVar[SharedCards | None] = None
    """What AIVAT and `exploit --method ranges` need, in a game with a board."""

    extends: ClassVar[str] = ""
    """For a twist, the game that it changes. That game's bots play it."""
    solvable: ClassVar[bool] = True
    """False where house rules make the deal or the payoffs more than the solvers know of."""

    settings_type: type[SettingsT]
    """Its fields are the config's sections for this game, such as `betting` and `rules`. A validator may
    fill in defaults, and must accept what it has filled in, since runs and States are restored from the
    checked values. A built-in game's settings are read-only, and a user's game gets a copy."""
    table: ClassVar[Layout]
    """The table's record, from `table_layout`."""
    rules: ClassVar[Rules]
    """Its three kernels."""
    view_type: ClassVar[type[Decision]]
    """The class of what `act` is given."""
    opening_type: ClassVar[type[Seated]]
    """The class of what `begin` is given."""
    result_type: ClassVar[type[Result]]
    """The class of what `hand_over` is given."""
    adjustments: ClassVar[Mapping[int, str]] = {}
    """The rule behind each positive verdict, as a format string that is given the `view`."""
    redeal: ClassVar[Rule | None] = None
    """For `view.imagine`: given a blank table that holds only a view, deals hidden cards that fit it.
    Its number is the address of the compiled `act`. Returns 0 if no deal fits."""
    deals_in_private: ClassVar[bool] = False
    """Whether `redeal` also takes a view into which other `cards` have been put, as a poker game's does."""
    prefetch_for: ClassVar[Rule | None] = None
    """Where a view's field is looked up in a large table: a kernel of the view's record that prefetches the
    entry. A sandboxed `@compiled` bot's process calls it some requests ahead. Returns 0."""
    arrays_by_seat: ClassVar[tuple[str, ...]] = ("records",)
    """Large arrays, among the common fields or beside them, that never hold more items than there are
    seats. The rest of each isn't copied for a bot."""
    most_moves: ClassVar[int | None] = None
    """Where a hand can't fill the view's `moves`, the most that it has. A State then copies only so many."""
    pointers: ClassVar[tuple[str, ...]] = ()
    """The table's fields that hold addresses, which an unpickled State must renew."""
    secret_actions: ClassVar[Sequence[Sequence[Action]]] = ()
    """Groups of actions that the other seats can't tell apart as they are played."""
    history_format: ClassVar[HistoryFormat | None] = None
    """A standard format in which to record hands, in place of JSON Lines."""

    @abstractmethod
    def set_table(self, table: Record, settings: SettingsT, seats: int) -> None:
        """Writes the settings and the pack into a blank table."""

    @abstractmethod
    def unit(self, settings: SettingsT) -> Unit:
        """How results are shown."""

    @abstractmethod
    def transcribe(self, table: Record) -> Transcript:
        """The hand that has just ended."""

    @abstractmethod
    def restore(self, table: Record, deal: dict[str, Any]) -> None:
        """Prepares a new table so that its next hand is a transcript's."""

    @abstractmethod
    def narrate(self, table: Record, names: Sequence[str]) -> list[str]:
        """The hand that has just ended, in words, with every card face up."""

    @abstractmethod
    def scene(self, table: Record) -> Scene:
        """The table at any moment of a hand, or just after it, with every seat's cards face up."""

    def for_settings(self, settings: SettingsT) -> "AnyGame":
        """The game that plays these settings, where some need another table or other views."""
        return self

    def with_twist(self, twist: Any, key: int) -> "AnyGame":
        """`key` tells this version of the twist from every other."""
        raise ArenaError(f"A twist extends holdem or brag, not {self.name}.")

    def house_rules(self, settings: SettingsT) -> str:
        """How the cards or the payoffs differ from the game's ordinary ones, if they do."""
        return ""

    def raise_any_failure(self) -> None:
        """Is called after compiled code has played, which can't raise a twist's error itself."""

    def tell_action(self, table: Record, view: Any, action: Action, is_private: bool) -> str:
        """What a seat has just done, as `narrate` says it. `view` is what it was shown.

        With `is_private`, the words are for the other seats.
        """
        if is_private and any(action in group for group in self.secret_actions):
            return "makes its choice"
        verb, _, rest = view._words_for(action).partition(" ")
        verb = "check" if verb == "call" and not getattr(view, "to_call", 1) else verb
        return f"{verb}{'es' if verb.endswith(('s', 'sh', 'ch')) else 's'} {rest}".strip()

    def knowledge(self, table: Record, seat: int) -> Knowledge:
        """Read from the table's hidden fields, so that the contract tests can hold the views to it."""
        raise NotImplementedError

    def check_replayed(self, table: Record, deal: dict[str, Any]) -> None:
        """Raises ArenaError if the hand just replayed from this deal took cards that the deal lacks."""

    def rules_in_words(self, settings: SettingsT) -> str:
        """The structure and the stakes, with which a run's results start. By default, every setting."""
        return phrases(*keys_in_words(settings.model_dump()))

    def tally(self, tables: Array) -> Array | None:
        """Any numbers of the game's own, by table and seat, from sittings that have just ended."""
        return None

    def tally_round(self, tallies: Array) -> Array:
        """What is added up for `findings`, from a bot's tallies over one round of the schedule, on the last
        axis. Rounds are independent and sittings may share deals, so an interval's squares are taken here."""
        return tallies

    def findings(self, settings: SettingsT, tallies: Mapping[str, Array]) -> list[Finding]:
        """The game's own results, from each bot's tallies added up, in the leaderboard's order."""
        return []

    def chart_of(self, settings: SettingsT, bot: Any) -> list[dict[str, str]]:
        """A bot's strategy as rows of letters, for the report."""
        return []

    def sitting_hands(self, settings: SettingsT) -> int | None:
        """The length of a sitting, where the game has a natural one and the config gives none."""
        return None

    def bot_from_file(self, file: Path) -> tuple[str, dict[str, Any]] | None:
        """The built-in bot, and its settings, that a data file such as a decision table stands for."""
        return None

    def check_seats(self, settings: SettingsT, seats: int) -> None:
        """Raises KeyProblem if the settings don't suit a table of this size."""

    def allows_duplicate(self, settings: SettingsT) -> bool:
        """Whether a deal is the same, seat by seat, whoever sits there and however they play."""
        return True

    def most_at_risk(self, settings: SettingsT) -> int:
        """The chips that any hand may suddenly cost, as an all-in does. Intervals allow for a few unseen
        hands of this size, or of the size of the largest that was played if that is more."""
        return 0

    def measures_luck(self, settings: SettingsT, duplicate: bool) -> bool:
        """Whether the rules can fill the table's `luck` with more than duplicate play already cancels."""
        return False

    def awkward_tables(self) -> list[dict[str, Any]]:
        """The seats and sections under which bots and the rules are checked: those in its samples.yaml."""
        file = Path(inspect.getfile(type(self))).with_name("samples.yaml")
        return (
            read_document(file, "config").data["tables"]
            if file.is_file()
            else [{"seats": each} for each in {self.seats[0], self.seats[-1]}]
        )

    def load(self) -> None:
        """Loads whatever the rules and views need in this process."""

    def new_luck_cache(self) -> Array | None:
        """What the rules need only to measure luck. A dealer's tables then share it, as `luck_cache`."""
        return None

    def expect_reads(self, table: Record, names: Set[str]) -> None:
        """Is told the names that the bots may read, so that the rules can have a slow field ready."""

    def new_table(self, settings: SettingsT, seats: int) -> Array:
        """An array of one table, ready for its first hand."""
        self.load()
        table = np.zeros(1, self.table)
        self.common(table[0])["seats"] = seats
        self.set_table(table[0], settings, seats)
        return table

    def common(self, table: Record) -> Record:
        """The record, within the view, that has the common fields."""
        part = table["spot"]
        while "to_act" not in part.dtype.names:
            part = part[part.dtype.names[-1]]
        return part

    def offset_of(self, name: str) -> int:
        """Where a common field lies in the table."""
        offset, part = find_field(self.table, "spot")[1], self.table["spot"]
        while "to_act" not in (names := part.names or ()):
            part, inner = find_field(part, names[-1])
            offset += inner
        return offset + find_field(part, name)[1]

    def gaps_in_view(self, seats: int) -> list[tuple[int, int]]:
        """The start and the end of each part that stays zero at a table of this size, in order."""
        common, gaps = self.common(np.zeros(1, self.table)[0]).dtype, []
        for name in self.arrays_by_seat:
            start = self.offset_of(name) - find_field(self.table, "spot")[1]
            gaps.append((start + seats * common[name].base.itemsize, start + common[name].itemsize))
        return sorted(gaps)

    @cached_property
    def compiled_rules(self) -> tuple[Any, ...]:
        """The rules as C functions, in their order in Rules."""
        if not has_c_function(self.rules.start_hand):
            announce(f"Compiling the rules of {self.name} (first run only)")
        return tuple(map(self._compile, self.rules))

    @cached_property
    def compiled_redeal(self) -> Any:
        rule = type(self).redeal
        return rule and self._compile(rule)

    @cached_property
    def compiled_show_cards(self) -> Any:
        return self.shared_cards and self._compile(self.shared_cards.show)

    @cached_property
    def compiled_prefetch(self) -> Any:
        rule = type(self).prefetch_for
        return rule and c_function(rule, numba.int64(numba.from_dtype(self.table["spot"]), numba.int64))

    def _compile(self, rule: Rule) -> Any:
        return c_function(rule, numba.int64(numba.from_dtype(self.table), numba.int64))

    @cached_property
    def addresses(self) -> Array:
        """An array of one ADDRESSES record."""
        view_offset = find_field(self.table, "spot")[1]
        rules = [rule.address for rule in self.compiled_rules]
        return np.array(
            [(*rules, view_offset, self.offset_of("to_act"), *self.history, view_offset)], ADDRESSES
        )

    @cached_property
    def history(self) -> tuple[int, int]:
        """Where the moves start in the view, and the size of one."""
        view = self.table["spot"]
        try:
            moves, offset = find_field(view, "moves")
        except KeyError:
            return view.itemsize, 0
        return offset, moves.base.itemsize


AnyGame = Game[Any]
