"""A twin of a bot with a policy, which leaves its chances where a kernel can read them."""

from dataclasses import replace
from typing import Any

import numpy as np

from arena.compiling.kernel import find_field
from arena.compiling.pointers import address_of
from arena.dealer.asked_bots import AskedBots
from arena.dealer.jobs import Setup
from arena.errors import ArenaError
from arena.hosts.compiled.admission import admit
from arena.players.bot import compiled
from arena.players.declarations import Memory
from arena.players.policies import drawn_index, open_action, total_chance
from arena.players.spec import BotSpec, Player


class KeptChances:
    """Seats the twin at both seats of one table."""

    def __init__(self, setup: Setup, player: Player) -> None:
        spec, self._plain = setup.specs[player.spec], np.zeros(len(setup.ruleset.game.view_type._MENU))
        self._twin = compiled_twin(spec, len(self._plain))
        if not (spec.compiled_methods and _compiles(self._twin, setup)):
            settings = {**spec.settings, "kept_chances": self._plain}
            self._twin = replace(variant(spec, act=_keep_chances_in_python), settings=settings)
        alone = replace(setup, specs=[self._twin])
        self.bots = AskedBots(alone, [Player(0, player.genes)], np.zeros((1, 2), np.int64))

    def address(self, seat: int) -> int:
        """Of the chances for that seat's last answer."""
        if not self._twin.compiled_methods:
            return address_of(self._plain)
        return int(self.bots.seats[0, seat]["state"]) + find_field(self._twin.state_layout, "kept_chances")[1]


def compiled_twin(spec: BotSpec, menu_size: int) -> BotSpec:
    return variant(spec, act=_keep_chances, kept_chances=Memory(0.0, size=menu_size))


def _compiles(twin: BotSpec, setup: Setup) -> bool:
    """A bot's own `act` may be compiled, and its policy not be fit for that."""
    try:
        return bool(admit(twin, setup.ruleset))
    except ArenaError:
        return False


def variant(spec: BotSpec, **members: Any) -> BotSpec:
    return replace(spec, bot=type(spec.bot.__name__, (spec.bot,), members | {"folder": spec.bot.folder}))


@compiled
def _keep_chances(self: Any, view: Any) -> Any:
    chances = self.policy(view)
    total = total_chance(chances)
    self.kept_chances[:] = 0
    for index in range(len(chances)):
        if chances[index] > 0:
            open_action(view, index)
            self.kept_chances[index] = chances[index] / total
    return open_action(view, drawn_index(chances, self.random()))


def _keep_chances_in_python(self: Any, view: Any) -> Any:
    return _keep_chances(self, view)
