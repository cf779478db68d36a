"""The keys that every run's config has: the game, the seed, the tables and the pool."""

import inspect
import os
import re
from typing import Annotated, Any, ClassVar

import numpy as np
from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from arena.config.section import ONE_OR_MORE, Count, Section, Whole, one_of
from arena.games.game import AnyGame
from arena.games.table import MAX_SEATS
from arena.hosts.requests import MAX_SITTINGS
from arena.hosts.sandbox.settings import Sandbox
from arena.players.bot import Bot
from arena.players.finding import built_in_files

MAX_POOL = 10_000
_GENOME_KEYS = ("game", "bred_for", "files")


def _bot_reference(value: Any) -> Any:
    if isinstance(value, str | os.PathLike):
        return os.fspath(value)
    if (inspect.isclass(value) and issubclass(value, Bot)) or (isinstance(value, dict) and "bot" in value):
        return value
    if isinstance(value, Bot):
        raise ValueError(
            f"give the class {type(value).__name__} itself, and any values under genes or settings"
        )
    raise ValueError(
        f"should be a bot's name, its file, or a class that extends arena.Bot, not {value!r:.60}"
    )


def _seed(value: Any) -> int | str | None:
    if isinstance(value, np.integer) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    if value is None or (isinstance(value, int | str) and not isinstance(value, bool)):
        return value
    raise ValueError(f"should be a whole number or a word, not {value!r:.60}")


def _record(value: Any) -> int | str:
    text = str(value).lower().replace(",", "").replace(" ", "")
    if text in ("all", "true", "yes"):
        return "all"
    if text in ("none", "false", "no"):
        return 0
    if re.fullmatch(r"\d{1,13}(\.0)?", text):
        return int(float(text))
    if re.fullmatch(r"\d*\.?\d+%", text) and float(text[:-1]) <= 100:
        return text
    raise ValueError(f"should be all, a number of hands, or a share such as 1%, not {value!r:.60}")


def _name(value: Any) -> Any:
    return str(value) if isinstance(value, int | float) else value


class PoolEntry(Section):
    """One item of `pool`: a bot, its genes and settings, and how many copies play."""

    bot: Annotated[Any, PlainValidator(_bot_reference)]
    """A built-in bot's name, a file, a folder or a genome. The bot alone may stand for the whole entry,
    and so may a run's champion."""
    name: Annotated[str, Field(min_length=1, max_length=100), BeforeValidator(_name)] | None = None
    """What the leaderboard calls it; by default the bot's own name. Equal names are numbered."""
    count: Annotated[Whole, Field(ge=1, le=MAX_POOL)] = 1
    """How many copies of it play."""
    genes: dict[str, Any] = Field({})
    """Values for its genes, in place of the class's defaults. One value fills a whole array."""
    settings: dict[str, Any] = Field({})
    """Values for its settings."""
    evolve: bool | None = None
    """With false, it is a fixed opponent. By default a bot with genes evolves, unless it is a genome, or is
    named alone beside an entry with a count."""
    frozen: Annotated[list[str], ONE_OR_MORE] | None = None
    """The genes that don't evolve."""
    field: bool | None = None
    """With true, it takes no part in an evolution, and only serves to measure progress."""
    team: Annotated[str, Field(min_length=1, max_length=100), BeforeValidator(_name)] | None = None
    """Entries with the same team split what they win at a table."""
    at_once: Annotated[Whole, Field(ge=1, le=MAX_SITTINGS)] | None = None
    """For a slow bot, the most calls in flight, up to 256. By default 32 if `act` is async, and otherwise
    1. A bot that isn't async gets a thread for each."""
    clock_seconds: Annotated[float, Field(gt=0, le=1e6)] | None = None
    """For a slow bot, the longest that one call may take; by default 300. An overrun is a fault."""

    @model_validator(mode="before")
    @classmethod
    def _allow_bare_bot_or_genome(cls, data: Any) -> Any:
        """A genome, such as a run's champion, is an entry too. Its own keys go with its bot."""
        if not isinstance(data, dict):
            return {"bot": data}
        genome = {key: data[key] for key in _GENOME_KEYS if key in data}
        if not (genome and isinstance(data.get("bot"), str | os.PathLike)):
            return data
        entry = {key: data[key] for key in data if key not in genome}
        return entry | {"bot": {"bot": os.fspath(data["bot"]), **genome}}


class Tables(Section):
    """The `tables` section: seats, the hands in a sitting, and the tables in an evening."""

    seats: Annotated[Whole, Field(ge=1, le=MAX_SEATS)] | None = None
    """Seats at each table. By default 4 in brag, draw and pontoon, 1 in blackjack, and otherwise 2; or the
    pool's size if that is less."""
    hands: Count | None = None
    """Hands in one sitting, after which the bots start afresh. By default 21 in an evolution that
    names a scheme, or 200 for a bot that adapts. In a
    tournament it is 1,000, or fewer if that would leave under 40 rounds. Pennies, the duel and `arena
    exploit` have lengths of their own."""
    per_evening: Annotated[Whole, Field(ge=1, le=1_000_000)] = 16
    """In an evolution, the tables of one evening: in all under `ten-dyke`, and for each genome under the
    other schemes."""


class PlayConfig(Section):
    """A game's own sections, such as `betting`, are added to this."""

    breeds: ClassVar[bool] = False
    needs_players: ClassVar[bool] = True

    game: str = "holdem"
    """A built-in game's name, the `.py` file of your own, or an ACPC `.game` file."""
    seed: Annotated[Any, PlainValidator(_seed)] = None
    """A number or a word, which decides every deal. By default 128 random bits, which the run saves."""
    tables: Tables = Field(default_factory=Tables)
    pool: Annotated[list[PoolEntry], Field(min_length=1, max_length=MAX_POOL)] | None = None
    """The bots that play, as a list of entries. By default the game's built-in bots; in an evolution, 32
    of the one with the fewest genes."""
    on_fault: Annotated[str, one_of("count", "stop")] = "count"
    """`count` plays the safe action and goes on. `stop` ends the run at the first fault."""
    record: Annotated[Any, PlainValidator(_record)] = 0
    """Hands to write to a file: `all`, a share such as `1%`, or about this many, picked at random."""

    def sandbox_limits(self) -> Sandbox | None:
        return None

    def record_share(self, hands: int) -> float:
        """The share of a run of this many hands that is to be recorded."""
        if isinstance(self.record, str):
            return 1.0 if self.record == "all" else float(self.record[:-1]) / 100
        return min(self.record / hands, 1.0)

    def default_pool(self, game: AnyGame) -> list[Any]:
        """With no pool given, all the game's built-in bots play."""
        return list(built_in_files(game.name))
