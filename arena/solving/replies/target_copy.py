"""The copy of its target that a reply keeps in its folder, to ask as it plays."""

from functools import cache
from pathlib import Path

from arena.dealer.jobs import Setup
from arena.games.registry import reference_of
from arena.games.ruleset import Ruleset
from arena.players.declarations import Gene, Setting
from arena.players.finding import find_bot
from arena.players.spec import BotSpec, Player

TARGET = "target.yaml"


@cache
def saved_target(home: Path, ruleset: Ruleset) -> tuple[Setup, Player]:
    target = find_bot(TARGET, ruleset.game.name, home)
    spec = BotSpec(target.bot, target.all_of(Setting), target.name)
    setup = Setup(reference_of(ruleset.game), ruleset.settings, ruleset.seats, [spec], 0)
    return setup, Player(0, target.all_of(Gene))
