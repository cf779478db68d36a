"""A config made ready to play: checked, with its game and its bots found, before any work starts."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Generic, Self, TypeVar, cast

from pydantic import create_model

from arena.cards.streams import fresh_seed
from arena.config.document import Document
from arena.config.section import KeyProblem, frozen
from arena.dealer.jobs import Setup
from arena.dealer.stuck_bots.watched_loading import find_game_watched, load_class_watched
from arena.errors import ArenaError
from arena.games.conditions import Conditions
from arena.games.game import AnyGame, Unit
from arena.games.registry import game_reference
from arena.hosts.sandbox.admission import (
    GUESSABLE_SEED,
    is_guessable,
    require_apart,
    require_confinable,
    sandboxed_loader,
)
from arena.players.bot import is_compiled
from arena.players.declarations import Gene, Setting
from arena.players.finding import ResolvedBot, can_play, find_bot
from arena.players.spec import BotSpec, Player
from arena.runs.config import MAX_POOL, PlayConfig, PoolEntry

Config = TypeVar("Config", bound=PlayConfig, covariant=True)


@dataclass(frozen=True)
class Plan(Generic[Config]):
    """A checked config, with its game and its bots. It is read-only, down to the config's lists."""

    document: Document
    config: Config
    game: AnyGame
    entries: list[PoolEntry]
    found: list[ResolvedBot]
    """One for each pool entry, as are the setup's specs."""
    setup: Setup
    names: list[str]
    players: list[Player]
    as_written: Mapping[str, Any] = field(default_factory=dict)
    """Sections that go into the run folder in this form, with no defaults filled in."""
    outsiders: list[ResolvedBot] = field(default_factory=list)
    """Bots that aren't in the pool. Their specs follow those of its entries."""
    has_chosen: bool = False
    """Whether Arena chose how to play it, where the config didn't say."""

    def __post_init__(self) -> None:
        vars(self).update(frozen(vars(self)))
        if not self.setup.game.endswith(".py"):  # a user's game may change its own copy
            frozen(self.setup.settings)

    def with_values(self, section: str, **values: Any) -> Self:
        """Another plan, with values that only one kind of run can work out. The setup stays the same."""
        part = getattr(self.config, section).model_copy(update=values)
        return replace(self, config=self.config.model_copy(update={section: part}))

    @property
    def warnings(self) -> list[str]:
        guessable = self.setup.sandbox and is_guessable(self.setup.seed)
        return [*self.document.warnings, *([GUESSABLE_SEED] if guessable else [])]

    @property
    def conditions(self) -> Conditions:
        return Conditions(self.game, self.setup.settings, self.setup.seats)

    @property
    def entry_specs(self) -> Sequence[BotSpec]:
        return self.setup.specs[: len(self.entries)]

    @property
    def mismatches(self) -> list[str]:
        """A note for each set of other rules that some of its genomes were bred for."""
        names = defaultdict[str, dict[str, None]](dict)
        for spec, found in zip(self.entry_specs, self.found, strict=True):
            if not found.is_at_home(self.conditions):
                names[str(found.bred_for)][spec.name] = None
        return [
            f"{', '.join(bots)} {'was' if len(bots) == 1 else 'were'} bred for other rules ({rules})."
            for rules, bots in names.items()
        ]

    @property
    def unit(self) -> Unit:
        return self.game.unit(self.setup.settings)


def make_plan(document: Document, model: type[Config]) -> Plan[Config]:
    with document.blaming("game"):
        named = str(document.data.get("game", model.model_fields["game"].default))
        reference = game_reference(named, document.folder)
        game = find_game_watched(reference)
    config: Config = document.validate(_with_sections(model, cast(Any, game.settings_type)))
    config.game = reference
    config.seed = fresh_seed() if config.seed is None else config.seed
    entries = config.pool or [PoolEntry.model_validate(each) for each in config.default_pool(game)]
    settings = game.settings_type.model_construct(
        **{name: getattr(config, name) for name in game.settings_type.model_fields}
    )
    game = game.for_settings(settings)
    if config.needs_players and not entries:
        raise ArenaError(f"{game.name} has no built-in bots for this, so the config needs a pool.")
    pool_size = sum(entry.count for entry in entries)
    seats = config.tables.seats = config.tables.seats or max(
        min(game.default_seats, pool_size or game.default_seats), game.seats[0]
    )
    with document.blaming():
        if pool_size > MAX_POOL:
            raise KeyProblem("pool", f"has {pool_size:,} players, and the limit is {MAX_POOL:,}")
        Conditions(game, settings, seats).check()
        for index, entry in enumerate(entries):
            if not config.breeds and (entry.frozen or entry.field):
                raise KeyProblem(f"pool.{index}", "`frozen` and `field` apply only to an evolution")
    config.tables.hands = config.tables.hands or game.sitting_hands(settings)
    if not config.pool:
        entries = [entry for entry in entries if can_play(entry.bot, Conditions(game, settings, seats))]
    config.pool = entries

    sandbox = config.sandbox_limits()
    load = sandboxed_loader(reference, sandbox) if sandbox else load_class_watched
    found = []
    for index, entry in enumerate(entries):
        with document.blaming("pool", index):
            each = find_bot(entry.bot, game.name, document.folder, load).given(entry.genes, entry.settings)
            found.append(each.given({}, each.bot._fit(each.all_of(Setting), settings)))
            if refusal := each.bot._refusal(Conditions(game, settings, seats)):
                raise ArenaError(f"{each.name} {refusal}.")
            if sandbox:
                require_confinable(each)
            if entry.at_once or entry.clock_seconds:
                _require_plain(each, bool(sandbox))
    require_apart(sandbox, found, [document.file, *(each.source.file for each in found if not each.portable)])
    specs = [
        BotSpec(each.bot, each.all_of(Setting), entry.name or each.name, entry.at_once, entry.clock_seconds)
        for each, entry in zip(found, entries, strict=True)
    ]
    teams = [entry.team for entry in entries]
    settings = settings.model_copy(deep=True)
    setup = Setup(reference, settings, seats, specs, config.seed, config.on_fault == "stop", teams, sandbox)
    spec_numbers = [index for index, entry in enumerate(entries) for _ in range(entry.count)]
    names = distinct([entries[spec].name or found[spec].name for spec in spec_numbers])
    players = [Player(spec, found[spec].all_of(Gene)) for spec in spec_numbers]
    return Plan(document, config, game, entries, found, setup, names, players)


def _require_plain(found: ResolvedBot, sandboxed: bool) -> None:
    is_adapted = found.bot._one_sitting_at_a_time or found.bot._unconfinable
    is_inline = is_compiled(found.bot.act)
    if sandboxed or is_adapted or is_inline:
        kind = "in the sandbox" if sandboxed else "compiled" if is_inline else "for another engine"
        raise ArenaError(
            f"`at_once` and `clock_seconds` are for plain Python bots, and {found.name} is {kind}."
        )


@cache
def _with_sections(model: Any, settings: Any) -> Any:
    sections: dict[str, Any] = {
        name: (field.annotation, field) for name, field in settings.model_fields.items()
    }
    return create_model(model.__name__, __base__=model, **sections)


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
