"""What a bot could lose in a hand, at any time, under a game's stakes."""

from arena.games.betting.settings import PokerBetting, Stacks


def effective_stack(betting: Stacks) -> int:
    """The most that two seats can both put in."""
    stacks = sorted(betting.stack or [0])
    return stacks[-2] if len(stacks) > 1 else stacks[0]


def poker_risk(betting: PokerBetting) -> int:
    """In limit nobody can be put all in at once, so it is the price of a bet and a raise on every street."""
    forced = max([0, *(betting.blinds or []), *betting.straddles])
    most = effective_stack(betting)
    if betting.bets and betting.max_bets_per_street:
        streets = zip(betting.bets, betting.max_bets_per_street, strict=True)
        most = min(most, betting.ante + forced + sum(size * min(bets, 2) for size, bets in streets))
    elif betting.doublings is not None:
        most = min(most, betting.ante + (forced << betting.doublings))
    return min(most, betting.cap or most)
