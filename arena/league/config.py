"""A league's rules and limits: its league.yaml."""

import copy
import hashlib
import json
from importlib.util import decode_source
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import Field

from arena.config.document import Document
from arena.config.section import Count, KeyProblem, Section, Whole
from arena.errors import counted
from arena.games.registry import find_game, game_reference
from arena.hosts.sandbox.settings import Sandbox
from arena.ranking.competition import Competition
from arena.ranking.config import TournamentConfig
from arena.ranking.schedules import Timetable
from arena.runs.external_seats import ExternalSeat
from arena.runs.plan import make_plan
from arena.user_files import files_imported_by

_TOURNAMENT_KEYS = ("duplicate", "remove_luck", "sandbox")
_NOT_RULES = ("league", "tournament")


class LeagueOptions(Section):
    """A league's title, the length of its matches, and the limits on uploads."""

    title: Annotated[str, Field(max_length=100)] = ""
    """By default the folder's name."""
    hands: Count = 10_000
    """About how many hands each entrant plays in one match; more where there are fewer entrants than
    seats."""
    final_hands: Count = 50_000
    """The same, in the final."""
    upload_mb: Annotated[float, Field(gt=0, le=1000)] = 5
    """The largest upload. A zip may unpack to ten times this."""
    uploads_an_hour: Annotated[Whole, Field(ge=1, le=10_000)] = 20
    """For each entrant."""


class LeagueConfig(TournamentConfig):
    """The keys of league.yaml: a tournament's, and the `league` section."""

    hints: ClassVar[dict[str, str]] = {}

    league: LeagueOptions = Field(default_factory=LeagueOptions)

    def sandbox_limits(self) -> None:
        """Checking the rules loads no entrant. Matches take their limits from `tournament.sandbox`."""


class Rules:
    """A league.yaml, checked and with its defaults filled in."""

    def __init__(self, document: Document) -> None:
        self.document = copy.deepcopy(document)
        """As it was read."""
        with document.blaming():
            for key in "seed", "pool", "record", "on_fault":
                if key in document.data:
                    raise KeyProblem(key, "can't be set in a league")
            tournament = document.data.get("tournament")
            given = tournament if isinstance(tournament, dict) else {}
            for key in given:
                if key not in _TOURNAMENT_KEYS:
                    problem = "can't be set in a league. The length of a match is league.hands"
                    raise KeyProblem(f"tournament.{key}", problem)
        with document.blaming("game"):
            game = find_game(game_reference(str(document.data.get("game", "holdem")), document.folder))
        self._written = {key: value for key, value in document.data.items() if key not in _NOT_RULES}
        document.data["pool"] = [{"bot": ExternalSeat, "count": max(game.default_seats, 2)}]
        if tournament is None or isinstance(tournament, dict):
            # One who is shown both halves of a duplicate deal knows what his rival held.
            document.data["tournament"] = {"duplicate": False} | given
        plan = make_plan(document, LeagueConfig)
        config = plan.config
        if given.get("sandbox") is not None and config.tournament.sandbox is None:
            with document.blaming():
                raise KeyProblem(
                    "tournament.sandbox",
                    "can't be off in a league. Where bots can't be confined, use `process`",
                )
        self.sandbox = config.tournament.sandbox or Sandbox()
        self._lengths: dict[int, Timetable] = {}
        for key in "hands", "final_hands":
            hands = getattr(config.league, key)
            match = plan.with_values("tournament", hands=hands, sandbox=self.sandbox)
            competition = Competition(match, plan.players, "check", budget_key=f"league.{key}")
            self._lengths[hands] = competition.timetable(range(plan.setup.seats))
        self.game, self.seats, self.settings = plan.game, plan.setup.seats, plan.setup.settings
        self.unit, self.options, self.conditions = plan.unit.name, config.league, str(plan.conditions)
        self.config: dict[str, Any] = {
            "game": plan.setup.game,
            **plan.setup.settings.model_dump(exclude_none=True),
            "tables": {"seats": self.seats, "hands": config.tables.hands},
            "tournament": match.config.tournament.model_dump(include=set(_TOURNAMENT_KEYS)),
        }
        """What each match's config starts from."""

    def length_in_words(self, hands: int) -> str:
        """Of a match with that budget, which only whole rounds fill. Beyond two seats the field decides."""
        timetable, about = self._lengths[hands], "about " if self.seats > 2 else ""
        played = counted(timetable.rounds * timetable.hands_a_round, "hand")
        return f"{about}{played}, in sittings of {about}{timetable.hands:,}"

    @property
    def public(self) -> dict[str, Any]:
        return self.config | {"game": self.game.name}

    @property
    def twist_files(self) -> dict[str, str]:
        """The text of a twist's file and then of its neighbours, by their paths. Entrants may read them."""
        twist = getattr(self.game, "twist", None)
        if twist is None:
            return {}
        own = Path(self.config["game"])
        files = dict.fromkeys([own, *files_imported_by(own)])
        return {file.relative_to(own.parent).as_posix(): decode_source(file.read_bytes()) for file in files}

    @property
    def fingerprint(self) -> str:
        """Matches played under other rules don't count.

        It is stored, so it is of the rules as the file has them: a key that a release adds can't change it.
        """
        plain = json.loads(json.dumps(self._written | {"game": self.game.name}, default=str))
        return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()[:20]

    def as_file(self, game: str | Path) -> dict[str, Any]:
        return self.config | {"game": str(game), "league": self.options.model_dump()}
