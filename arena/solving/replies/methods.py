"""Which ways of finding a reply apply to a bot at a table, and why the others don't."""

from typing import NamedTuple

from arena.errors import ArenaError
from arena.runs.plan import Plan
from arena.solving.betting_tree import has_open_sizes
from arena.solving.config import EXACT, LEARN, LOCAL, ExploitConfig
from arena.solving.replies.learning import has_buckets
from arena.solving.replies.tabulating import Tabulated, tabulate
from arena.solving.small.finding import NotSmall, small_game
from arena.solving.small.sequence_form import SmallGame


class NoMethod(ArenaError):
    """Only evolution is left."""


class Methods(NamedTuple):
    """Those to try, with what the exact one needs."""

    names: list[str]
    game: SmallGame | None = None
    tabulated: Tabulated | None = None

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
    obstacles = {LEARN: _obstacle_to_learning(plan), LOCAL: _obstacle_to_search(plan)}
    if asked and obstacles[asked]:
        raise ArenaError(f"The {asked} method doesn't apply: {obstacles[asked]}.")
    if not (names := [asked] if asked else [name for name in obstacles if not obstacles[name]]):
        raise NoMethod(f"Only the evolve method applies: {obstacles[LEARN]}.")
    return Methods(names, game)


def _obstacle_to_learning(plan: Plan[ExploitConfig]) -> str | None:
    if not has_buckets(plan.game.view_type):
        return f"{plan.game.name} has no buckets of hands"
    if plan.setup.specs[0].bot._connects_to_us(plan.setup.specs[0].settings):
        return "a program on a port plays one sitting at a time"
    return None


def _obstacle_to_search(plan: Plan[ExploitConfig]) -> str | None:
    if not has_open_sizes(plan.setup.ruleset):
        return "it is for no-limit and pot-limit hold'em"
    if plan.setup.specs[0].bot._one_sitting_at_a_time:
        return "a bot from another engine can't be asked about hands out of turn"
    return None
