"""Which ways of finding a reply apply to a bot at a table, and why the others don't."""

from math import prod
from typing import NamedTuple

from arena.errors import ArenaError
from arena.runs.plan import Plan
from arena.solving.betting_tree import has_open_sizes
from arena.solving.config import EXACT, LEARN, LOCAL, RANGES, ExploitConfig
from arena.solving.ranges.boards import suits_ranges
from arena.solving.ranges.traits import Watched, watch
from arena.solving.replies.learning import has_buckets
from arena.solving.replies.tabulating import Tabulated, tabulate
from arena.solving.small.finding import NotSmall, small_game, why_hands_differ
from arena.solving.small.sequence_form import SmallGame

_OUT_OF_TURN = "a bot from another engine can't be asked about hands out of turn"
_LARGEST_MEMORY = 20_000


class NoMethod(ArenaError):
    """Only evolution is left."""


class Methods(NamedTuple):
    """Those to try, with what the exact ones need."""

    names: list[str]
    game: SmallGame | None = None
    tabulated: Tabulated | None = None
    watched: Watched | None = None
    no_ranges: str | None = None
    """Why the reply over ranges is left out, at a table where it is the default."""

    @property
    def may_change(self) -> bool:
        return self.tabulated is not None and self.tabulated.may_change


def choose_methods(plan: Plan[ExploitConfig]) -> Methods:
    """The config's own; or else the exact one, if the bot's play can't change; or else all that apply."""
    asked, ruleset, game = plan.config.exploit.method, plan.setup.ruleset, None
    if plan.setup.sandbox:
        raise NoMethod("Only the evolve method can keep a bot in the sandbox.")
    try:
        game = small_game(ruleset)
        if asked in (None, EXACT):
            tabulated = tabulate(game, plan.setup, plan.players[0])
            learns_too = not asked and tabulated.may_change and not _obstacle_to_learning(plan)
            return Methods([EXACT, LEARN] if learns_too else [EXACT], game, tabulated)
    except NotSmall as reason:
        if asked == EXACT:
            raise ArenaError(f"There is no exact reply here: {reason}. Leave out the method.") from None
    no_ranges = None
    if asked == RANGES or (not asked and suits_ranges(ruleset)):
        obstacle = _obstacle_to_ranges(plan)
        watched = None if obstacle else watch(plan.setup, plan.players[0])
        obstacle = watched.obstacle if watched else obstacle
        if asked and obstacle:
            raise ArenaError(f"The {RANGES} method doesn't apply: {obstacle}.")
        no_ranges = obstacle or (watched.doubt if watched else None)
        if asked or not no_ranges:
            # With open sizes it plays only the river, and a local reply's bets on the turn may win more.
            searches_too = not asked and not _obstacle_to_search(plan)
            return Methods([RANGES, LOCAL] if searches_too else [RANGES], game, watched=watched)
    obstacles = {LEARN: _obstacle_to_learning(plan), LOCAL: _obstacle_to_search(plan)}
    if asked and obstacles[asked]:
        raise ArenaError(f"The {asked} method doesn't apply: {obstacles[asked]}.")
    if not (names := [asked] if asked else [name for name in obstacles if not obstacles[name]]):
        raise NoMethod(f"Only the evolve method applies: {obstacles[LEARN]}.")
    return Methods(names, game, no_ranges=no_ranges)


def _obstacle_to_ranges(plan: Plan[ExploitConfig]) -> str | None:
    spec = plan.setup.specs[0]
    if not suits_ranges(plan.setup.ruleset):
        return "it is for hold'em and Leduc, at two seats, under the ordinary rules"
    if spec.bot._one_sitting_at_a_time:
        return _OUT_OF_TURN
    if spec.is_slow:
        return "a slow bot can't be asked about every hand"
    if sum(8 * prod(memory.shape) for memory in spec.memories.values()) > _LARGEST_MEMORY:
        return f"a memory of over {_LARGEST_MEMORY:,} bytes can't be copied for every hand"
    return why_hands_differ(plan.setup.ruleset)


def _obstacle_to_learning(plan: Plan[ExploitConfig]) -> str | None:
    if not has_buckets(plan.game.view_type):
        return f"{plan.game.name} has no buckets of hands"
    if plan.setup.specs[0].bot._connects_to_us(plan.setup.specs[0].settings):
        return "a program on a port plays one sitting at a time"
    return None


def _obstacle_to_search(plan: Plan[ExploitConfig]) -> str | None:
    if not has_open_sizes(plan.setup.ruleset):
        return "it is for no-limit and pot-limit hold'em, under the ordinary rules"
    if plan.setup.specs[0].bot._one_sitting_at_a_time:
        return _OUT_OF_TURN
    return None
