"""Tries a bot at ordinary and awkward tables, twice under one seed, and against the built-in bots."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from arena.authoring.compiling_gain import trying_to_compile
from arena.cards.streams import Seed, fresh_seed
from arena.config.document import open_config
from arena.dealer.stuck_bots.stop_advice import advising_if_stopped
from arena.errors import ArenaError, counted
from arena.games.conditions import Conditions
from arena.games.registry import find_game
from arena.players.finding import built_ins_for
from arena.progress import Advance, progress, showing_progress
from arena.ranking.tournament import run_tournament
from arena.runs.config import PlayConfig
from arena.runs.plan import make_plan
from arena.runs.storage.database import Row
from arena.runs.storage.history_reader import history_file
from arena.runs.storage.opening import open_database
from arena.runs.storage.run import StoredRun
from arena.runs.storage.states import RunState

NAME = "your bot"
DEFAULT_HANDS = 20_000
_SHORT_SITTING, _LONG_SITTING = 20, 1000


@dataclass
class Check:
    """One bot's check: what to try, and after `run` what was found."""

    entry: dict[str, Any]
    """The bot, as an entry of a pool."""
    game: str
    folder: Path
    hands: int = DEFAULT_HANDS
    seed: Seed = field(default_factory=fresh_seed)
    rules: dict[str, Any] | None = None
    """The sections of the config under which it is to play, `tournament.sandbox` among them."""
    faults_only: bool = False
    """Records no hands, and measures neither repeating nor strength."""
    ordinary: dict[str, Any] = field(default_factory=dict)
    """With no `rules`, the sections for the ordinary table, such as those that the bot was bred for."""
    played: str = ""
    """The ordinary table, in words."""
    faults: list[tuple[StoredRun, Row]] = field(default_factory=list)
    """The first of each kind."""
    tables: list[Row] = field(default_factory=list)
    disqualified: str | None = None
    repeats: bool | None = None
    microseconds: float | None = None
    compiled_gain: float | None = None
    """How many times as fast it would play, if it is plain and would compile as it is."""
    results: list[Row] = field(default_factory=list)
    unit: str = ""
    output: str = ""
    not_compiled: str = ""
    """Why a `@compiled` bot played as plain Python in the sandbox, if it did."""

    shared_state: list[str] = field(default_factory=list)
    """The variables outside `self` that it changes."""

    @property
    def passed(self) -> bool:
        return not (self.faults or self.disqualified)

    @advising_if_stopped()  # a check can't be resumed
    def run(self) -> "Check":
        tables = list(self._tables())
        with progress("Checking", len(tables) + 3) as advance, showing_progress(False):
            first = self._try(tables[0], "table-1")
            self.played = first.played
            with self._trying_to_compile(tables[0]) as wait_for_gain:
                self._try_the_rest(tables, first, advance)
                if self.passed and self.repeats:
                    self.compiled_gain = wait_for_gain()
        return self

    def _try_the_rest(self, tables: list[dict[str, Any]], first: StoredRun, advance: Advance) -> None:
        tried = [self._conditions(tables[0])] if tables[1:] else []
        for number, table in enumerate(tables[1:], 2):
            advance(1)
            conditions = None if self.disqualified else self._conditions(table)
            if conditions not in (None, *tried):
                tried.append(conditions)
                self._try(table, f"table-{number}")
        if not self.disqualified:
            self._try_long_sitting(tables[0])
        advance(1)
        if not (self.disqualified or self.faults_only):
            again = self._play_everyone(tables[0], "repeat", self._trial_hands, record="all")
            self.repeats = (
                again.hands > 0
                and history_file(first.folder).read_bytes() == history_file(again.folder).read_bytes()
            )
            advance(1)
            self._meet_built_ins(tables[0])

    def _tables(self) -> Iterator[dict[str, Any]]:
        """The ordinary one first. Given rules are the only ones that matter."""
        game = find_game(self.game)
        rules = self.rules or self.ordinary
        yield rules | {"tables": {"seats": game.default_seats} | (rules.get("tables") or {})}
        for sample in game.awkward_tables() if self.rules is None else ():
            yield {
                "tables": {"seats": sample["seats"]},
                **{key: sample[key] for key in sample if key != "seats"},
            }

    @property
    def _trial_hands(self) -> int:
        return max(self.hands // 20, 1)

    def _try_long_sitting(self, table: dict[str, Any]) -> None:
        """What a bot remembers may overflow only late in a sitting. One opponent keeps this quick."""
        seats = table["tables"]["seats"]
        length = max(min(table["tables"].get("hands") or _LONG_SITTING, self.hands // (8 * seats)), 1)
        opponents = self._opponents(table)
        opponent = ["random"] if "random" in opponents else opponents[:1]
        run = self._play(table, "long", length * seats, length, opponent, record=not self.faults_only)
        self._note(run, f"sittings of {length:,} hands")

    def _try(self, table: dict[str, Any], name: str) -> StoredRun:
        run = self._play_everyone(table, name, self._trial_hands, record=not self.faults_only)
        self._note(run, _in_words(table))
        return run

    def _note(self, run: StoredRun, table: str) -> None:
        (own,) = (row for row in run.rows("leaderboard") if row["name"] == NAME)
        self.disqualified = own.get("disqualified")
        self.output = self.output or "".join(row["text"] for row in run.rows("output"))
        with open_database(run.folder) as database:
            state = RunState(database)
            self.not_compiled = self.not_compiled or state.not_compiled.get(NAME, "")
            self.shared_state = sorted({*self.shared_state, *state.shared_state.get(NAME, ())})
        self.tables.append({"table": table, "hands": own["hands"], "faults": own["faults"]})
        for fault in run.rows("faults"):
            if fault["name"] == NAME and fault["kind"] not in [known["kind"] for _, known in self.faults]:
                self.faults.append((run, fault))
        speeds = [row["microseconds"] for row in run.rows("styles") if row["name"] == NAME]
        self.microseconds = self.microseconds or next(iter(speeds), None)

    def _conditions(self, table: dict[str, Any]) -> Conditions | None:
        """None where the bot can't play: one from another engine can't be told of every rule."""
        try:
            plan = make_plan(open_config({"game": self.game, **table, "pool": [self.entry]}), PlayConfig)
        except ArenaError:
            return None
        return plan.conditions

    def _meet_built_ins(self, table: dict[str, Any]) -> None:
        run = self._play_everyone(table, "built-ins", self.hands)
        self.unit, prefix = run.unit, "gap_" if find_game(self.game).against_house else ""
        self.results = [
            {"against": row["other"], **{key: row[prefix + key] for key in ("mean", "low", "high")}}
            | {"verdict": row["verdict"]}
            for row in run.rows("pairs")
            if row["name"] == NAME
        ]

    def _trying_to_compile(self, table: dict[str, Any]) -> AbstractContextManager[Callable[[], float | None]]:
        if self.faults_only or not self.passed:
            return nullcontext(lambda: None)
        usual = find_game(self.game).usual_bot or self._opponents(table)[0]
        config = {"game": self.game, **table, "seed": self.seed, "pool": [self.entry, usual]}
        return trying_to_compile(config, self.folder)

    def _opponents(self, table: dict[str, Any]) -> list[Any]:
        game = find_game(self.game)
        sections = {name: table[name] for name in game.settings_type.model_fields if name in table}
        sections["tables"] = {"seats": table["tables"]["seats"]}
        return [*built_ins_for(Conditions.read(game, sections))] or [self.entry | {"name": "its twin"}]

    def _play_everyone(self, table: dict[str, Any], name: str, hands: int, **keys: Any) -> StoredRun:
        opponents = self._opponents(table)
        room = hands // (table["tables"]["seats"] * len(opponents))
        sitting = max(min(table["tables"].get("hands") or _SHORT_SITTING, room), 1)
        return self._play(table, name, hands, sitting, opponents, **keys)

    def _play(
        self, table: dict[str, Any], name: str, hands: int, sitting: int, others: list[Any], **keys: Any
    ) -> StoredRun:
        seats = table["tables"]["seats"]
        rules = {
            **table.get("tournament", {}),
            "schedule": "gauntlet" if seats > 1 else "round-robin",
            "hands": max(hands, sitting * seats * (len(others) + 1)),
        }
        config = {"game": self.game, **table, "seed": self.seed, "tournament": rules, **keys}
        config |= {
            "tables": {"seats": seats, "hands": sitting},
            "pool": [self.entry | {"name": NAME}, *others],
        }
        document = open_config(config)
        document.warns = False
        return run_tournament(document, self.folder / name, 1)


def _in_words(table: dict[str, Any]) -> str:
    sections = (
        section
        for name, section in table.items()
        if name not in ("tables", "tournament") and isinstance(section, dict)
    )
    keys = [f"{key} {value}" for section in sections for key, value in section.items() if value is not None]
    return ", ".join([counted(table["tables"]["seats"], "seat"), *keys])
