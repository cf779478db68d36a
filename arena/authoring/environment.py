"""Any game as an environment for learning agents: PettingZoo's, or many tables at once for Gymnasium."""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from arena.config.document import open_config
from arena.dealer.stuck_bots.watched_loading import find_game_watched
from arena.errors import ArenaError
from arena.games.features import USUAL_BET_SIZES
from arena.players.finding import built_in_files
from arena.players.trust import trusting
from arena.runs.external_seats import plan_with_external_seats

_MOST_TABLES, _MOST_BET_SIZES, _LARGEST_BET_SIZE = 10_000, 20, 1000


def pettingzoo_env(
    game: str,
    opponents: Sequence[Any] = (),
    *,
    agents: int | None = None,
    episode_hands: int = 1,
    render_mode: str | None = None,
    trust: bool = False,
    **sections: Any,
) -> Any:
    """An AEC environment. The agents take the first seats, and the opponents, named as in a pool, the rest.

    There is one agent beside opponents, and otherwise one in every seat. Other keywords are the config's
    sections, such as `betting`.
    """
    try:
        from arena.authoring.aec import CardEnvironment
    except ModuleNotFoundError:
        raise ArenaError('This needs PettingZoo: pip install ".[pettingzoo]" in Arena\'s folder.') from None
    seats = sections.get("tables", {}).get("seats")
    agents = agents or (1 if opponents else seats or find_game_watched(game).default_seats)
    names = [f"player_{seat}" for seat in range(agents)]
    with trusting(trust):
        plan = plan_with_external_seats(open_config({"game": game, **sections}), names, opponents)
    if plan.setup.seats != len(plan.players) or episode_hands < 1:
        raise ArenaError(
            f"{len(plan.players)} players must fill the {plan.setup.seats} seats, for at least one hand."
        )
    return CardEnvironment(plan, agents, episode_hands, render_mode)


def vector_env(
    game: str,
    count: int,
    opponents: Any = (),
    *,
    bet_sizes: Sequence[float] = USUAL_BET_SIZES,
    autoreset_mode: Any = "NextStep",
    trust: bool = False,
    **sections: Any,
) -> Any:
    """A Gymnasium vector environment of `count` tables, at each of which the agent has one seat.

    The opponents, named as in a pool, are drawn for the other seats. `bet_sizes` are shares of the pot.
    `autoreset_mode` is Gymnasium's "NextStep" or "SameStep". Other keywords are the config's sections, such
    as `betting`.
    """
    try:
        from arena.authoring.vector import VectorEnvironment
    except ModuleNotFoundError:
        raise ArenaError('This needs Gymnasium: pip install ".[gymnasium]" in Arena\'s folder.') from None
    if not (isinstance(count, Integral) and 1 <= int(count) <= _MOST_TABLES):
        raise ArenaError(f"The number of tables is from 1 to {_MOST_TABLES:,}, not {count!r}.")
    document, sizes = open_config({"game": game, **sections}), _checked_sizes(bet_sizes)
    opponents = opponents if isinstance(opponents, list | tuple) else [opponents]
    if not opponents:
        found = find_game_watched(game)
        document.set("tables.seats", (sections.get("tables") or {}).get("seats") or found.default_seats)
        if document.data["tables"]["seats"] != 1:
            opponents = [found.usual_bot or next(iter(built_in_files(found.name)), "random")]
    with trusting(trust):
        plan = plan_with_external_seats(document, ["agent"], opponents)
    if plan.setup.seats == 1 and opponents:
        raise ArenaError("At one seat there are no opponents. Leave them out, or set tables.seats.")
    if plan.config.record:
        raise ArenaError("An environment records no hands. Enter the trained bot in a tournament for those.")
    return VectorEnvironment(plan, int(count), sizes, autoreset_mode)


def _checked_sizes(bet_sizes: Any) -> tuple[float, ...]:
    sizes = list(bet_sizes) if np.ndim(bet_sizes) == 1 else [bet_sizes]
    are_shares = all(isinstance(size, Real) and 0 < float(size) <= _LARGEST_BET_SIZE for size in sizes)
    if not are_shares or len(set(sizes)) < len(sizes) or len(sizes) > _MOST_BET_SIZES:
        raise ArenaError(
            f"`bet_sizes` are up to {_MOST_BET_SIZES} different shares of the pot, above 0 and up to "
            f"{_LARGEST_BET_SIZE:,}, such as (0.5, 1). {bet_sizes!r:.80} aren't."
        )
    return tuple(map(float, sizes))
