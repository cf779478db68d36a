"""Exact values in Kuhn poker, worked out without Arena's rules."""

from collections.abc import Mapping, Sequence
from itertools import permutations, product

Strategy = Mapping[str, Sequence[float]]


def first_players_value(first: Strategy, second: Strategy) -> float:
    total = 0.0
    for own, other in permutations(range(3), 2):
        showdown = 1 if own > other else -1
        opens, calls_late = first["opens"][own], first["calls_after_checking"][own]
        calls, bets = second["calls"][other], second["bets_when_checked_to"][other]
        after_betting = calls * 2 * showdown + (1 - calls)
        after_checking = bets * (calls_late * 2 * showdown - (1 - calls_late)) + (1 - bets) * showdown
        total += opens * after_betting + (1 - opens) * after_checking
    return total / 6


def exploitability(strategy: Strategy) -> float:
    """What the best reply wins a hand, over both seats. Some pure strategy is a best reply."""
    pure = list(product(product((0, 1), repeat=3), repeat=2))
    as_first = max(
        first_players_value({"opens": one, "calls_after_checking": two}, strategy) for one, two in pure
    )
    as_second = max(
        -first_players_value(strategy, {"calls": one, "bets_when_checked_to": two}) for one, two in pure
    )
    return (as_first + as_second) / 2


def winnings(own: Strategy, other: Strategy) -> float:
    """Antes a hand, over both seats."""
    return (first_players_value(own, other) - first_players_value(other, own)) / 2
