"""A config made ready to play: checked, with its game and its bots found, before any work starts."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar, cast

from pydantic import create_model

from arena.cards.streams import fresh_seed
from arena.config.document import Document
from arena.config.section import KeyProblem
from arena.dealer.config import MAX_POOL, PlayConfig, PoolEntry
from arena.dealer.jobs import Setup
from arena.games.game import AnyGame, Unit
from arena.games.registry import find_game
from arena.players.declarations import Gene, Setting
from arena.players.finding import Found, find_bot
from arena.players.kit import Kit, Player

Config = TypeVar("Config", bound=PlayConfig)


@dataclass(frozen=True)
class Plan(Generic[Config]):
    document: Document
    config: Config
    game: AnyGame
    entries: list[PoolEntry]
    found: list[Found]
    """One for each pool entry, as are the setup's kits."""
    setup: Setup
    names: list[str]
    players: list[Player]

    @property
    def unit(self) -> Unit:
        return self.game.unit(self.setup.settings)


def make_plan(document: Document, model: type[Config]) -> Plan[Config]:
    with document.blaming("game"):
        game = find_game(str(document.data.get("game", model.model_fields["game"].default)))
    config: Config = document.validate(_with_sections(model, cast(Any, game.settings_type)))
    config.game = game.name
    config.seed = fresh_seed() if config.seed is None else config.seed
    entries = config.pool = config.pool or [
        PoolEntry.model_validate(each) for each in config.default_pool(game)
    ]
    settings = game.settings_type.model_construct(
        **{name: getattr(config, name) for name in game.settings_type.model_fields}
    )
    pool_size = sum(entry.count for entry in entries)
    seats = config.tables.seats = config.tables.seats or max(
        min(game.default_seats, pool_size), game.seats[0]
    )
    with document.blaming():
        if pool_size > MAX_POOL:
            raise KeyProblem("pool", f"has {pool_size:,} players, and the limit is {MAX_POOL:,}")
        if seats not in game.seats:
            allowed = " to ".join(map(str, sorted({game.seats[0], game.seats[-1]})))
            raise KeyProblem("tables.seats", f"{game.name} is played by {allowed}, not {seats}")
        game.check_seats(settings, seats)
    config.tables.hands = config.tables.hands or game.sitting_hands(settings)

    found = [_find(document, index, entry, game) for index, entry in enumerate(entries)]
    kits = [Kit(each.bot, each.all_of(Setting)) for each in found]
    setup = Setup(
        game.name,
        settings,
        seats,
        kits,
        config.seed,
        config.on_fault == "stop",
        [entry.team for entry in entries],
    )
    kit_numbers = [index for index, entry in enumerate(entries) for _ in range(entry.count)]
    names = distinct([entries[kit].name or found[kit].name for kit in kit_numbers])
    players = [Player(kit, found[kit].all_of(Gene)) for kit in kit_numbers]
    return Plan(document, config, game, entries, found, setup, names, players)


@cache
def _with_sections(model: Any, settings: Any) -> Any:
    sections: dict[str, Any] = {
        name: (field.annotation, field) for name, field in settings.model_fields.items()
    }
    return create_model(model.__name__, __base__=model, **sections)


def _find(document: Document, index: int, entry: PoolEntry, game: AnyGame) -> Found:
    with document.blaming("pool", index):
        return find_bot(entry.bot, game.name, document.folder).given(entry.genes, entry.settings)


def distinct(names: list[str]) -> list[str]:
    """Numbers the names that occur more than once."""
    totals, taken, last = Counter(names), set(names), Counter[str]()
    result = []
    for name in names:
        numbered = name
        while totals[name] > 1 and numbered in taken:
            last[name] += 1
            numbered = f"{name}-{last[name]}"
        taken.add(numbered)
        result.append(numbered)
    return result
