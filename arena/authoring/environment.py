"""Any game as a PettingZoo environment."""

from collections.abc import Sequence
from typing import Any

from arena.config.document import open_config
from arena.dealer.watched_loading import find_game_watched
from arena.errors import ArenaError
from arena.runs.external_seats import plan_with_external_seats


def pettingzoo_env(
    game: str,
    opponents: Sequence[Any] = (),
    *,
    agents: int | None = None,
    episode_hands: int = 1,
    render_mode: str | None = None,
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
    plan = plan_with_external_seats(
        open_config({"game": game, **sections}), [f"player_{seat}" for seat in range(agents)], opponents
    )
    if plan.setup.seats != len(plan.players) or episode_hands < 1:
        raise ArenaError(
            f"{len(plan.players)} players must fill the {plan.setup.seats} seats, for at least one hand."
        )
    return CardEnvironment(plan, agents, episode_hands, render_mode)
