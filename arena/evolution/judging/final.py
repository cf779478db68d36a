"""The tournament in which an evolution's champion is scored, on other deals than those that chose it."""

from collections.abc import Iterator

from arena.errors import ArenaError
from arena.evolution.scheme import Scheme
from arena.ranking.competition import DEFAULT_HANDS, Competition
from arena.ranking.config import MAX_ENTRANTS

_LEAST_SCORING_HANDS = 10_000
_SAMPLED_RIVALS = 99


def on_sampling(scheme: Scheme) -> Iterator[str]:
    if _is_sampled(scheme):
        yield (
            f"There are no fixed bots, so the champion is scored with {_SAMPLED_RIVALS} "
            f"of the pool's {len(scheme.pool.players):,} players."
        )


def _is_sampled(scheme: Scheme) -> bool:
    pool = scheme.pool
    return len(pool.players) > MAX_ENTRANTS and not (pool.fixed or pool.field)


def scoring_hands(scheme: Scheme) -> int:
    return min(max(scheme.expected_hands // 3, _LEAST_SCORING_HANDS), DEFAULT_HANDS)


def final_of(scheme: Scheme, champion: int) -> Competition:
    """The champion comes first, which makes it the challenger in a gauntlet."""
    pool = scheme.pool
    others = [place for place in range(len(pool.players)) if place != champion]
    if scheme.evolution.leaderboard == "champion":
        others = sorted([*pool.fixed, *pool.field]) or others
        if _is_sampled(scheme):
            others = others[:: len(others) // _SAMPLED_RIVALS][:_SAMPLED_RIVALS]
    if len(others) >= MAX_ENTRANTS:
        advice = " Set it to champion, or shrink the pool." if scheme.evolution.leaderboard == "pool" else ""
        with scheme.plan.document.blaming("evolution", "leaderboard"):
            raise ArenaError(
                f"would have {len(others) + 1:,} players, and takes up to {MAX_ENTRANTS:,}.{advice}"
            )
    return Competition(scheme.plan, pool.players, "final", scoring_hands(scheme), [champion, *others])
