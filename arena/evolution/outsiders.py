"""The bots that an evolution meets beside its pool's: the panel that judges it, and styles to train on.

Their specs follow those of the pool's entries in the plan's setup, the panel's first.
"""

import random
from dataclasses import replace

from arena.cards.streams import Seed, derive
from arena.errors import ArenaError
from arena.evolution.config import STYLES, EvolutionConfig
from arena.evolution.scoring import Roster
from arena.games.game import AnyGame
from arena.locations import BUILT_IN_BOTS
from arena.players.declarations import Gene, Setting
from arena.players.finding import ResolvedBot, can_play, find_bot
from arena.players.spec import BotSpec, Genes, Player
from arena.runs.plan import Plan

UNEVOLVED_BOT = "the unevolved bot"
_STEADY_HANDS = 100
"""No style changes sooner than this."""


def with_outsiders(plan: Plan[EvolutionConfig]) -> Plan[EvolutionConfig]:
    game, setup = plan.game, plan.setup
    found = [
        find_bot(name, game.name, BUILT_IN_BOTS) for name in game.panel if can_play(name, plan.conditions)
    ]
    found = [each for each in found if each.name in game.model_bots or each.is_at_home(plan.conditions)]
    if _has_styles(plan):
        with plan.document.blaming("evolution", "opponents"):
            found.append(style_bot(game, changing=(plan.config.tables.hands or 0) > _STEADY_HANDS))
    found = [each.given({}, each.bot._fit(each.all_of(Setting), setup.settings)) for each in found]
    specs = [*setup.specs, *(BotSpec(each.bot, each.all_of(Setting), each.name) for each in found)]
    teams = [*setup.teams, *[None] * len(found)]
    return replace(plan, setup=replace(setup, specs=specs, teams=teams), outsiders=found)


def panel_of(plan: Plan[EvolutionConfig]) -> Roster:
    found = plan.outsiders[: len(plan.outsiders) - _has_styles(plan)]
    players = [Player(spec, each.all_of(Gene)) for spec, each in enumerate(found, len(plan.entries))]
    return Roster(players, [each.name for each in found])


def unevolved(plan: Plan[EvolutionConfig], entry: int) -> Player:
    """With the genes that its entry or its genome gives, and otherwise its defaults."""
    return Player(entry, plan.found[entry].all_of(Gene))


def panel_or_unevolved(plan: Plan[EvolutionConfig], entry: int) -> Roster:
    """Against the house it is empty."""
    panel = panel_of(plan)
    if panel.players or plan.setup.seats == 1:
        return panel
    return Roster([unevolved(plan, entry)], [UNEVOLVED_BOT])


def style_spec(plan: Plan[EvolutionConfig]) -> int | None:
    return len(plan.setup.specs) - 1 if _has_styles(plan) else None


def styles_of(plan: Plan[EvolutionConfig], count: int, seed: Seed) -> list[Player]:
    """None, unless it trains on them."""
    spec = style_spec(plan)
    return (
        []
        if spec is None
        else [Player(spec, genes) for genes in draw_styles(plan.outsiders[-1], count, seed)]
    )


def style_bot(game: AnyGame, changing: bool) -> ResolvedBot:
    if not game.styles:
        raise ArenaError(f"{game.name} has no {STYLES}. Those are for hold'em, brag, draw and Leduc.")
    file = f"changing.py:{game.styles.capitalize()}" if changing else f"{game.styles}.py"
    return find_bot(file, game.name, BUILT_IN_BOTS / "styles")


def draw_styles(bot: ResolvedBot, count: int, seed: Seed) -> list[Genes]:
    rng, genes = random.Random(derive(seed, STYLES)), BotSpec(bot.bot, {}).genes
    return [
        {
            name: gene.from_fractions([rng.random() for _ in range(gene.size or 1)])
            for name, gene in genes.items()
        }
        for _ in range(count)
    ]


def _has_styles(plan: Plan[EvolutionConfig]) -> bool:
    return STYLES in (plan.config.evolution.opponents or ())
