"""Why a raise was adjusted, and the one place that fits a bot's raise to what the view allows."""

from arena.compiling.kernel import Record, inlined
from arena.games.actions import ACCEPTED, KIND_BITS, KIND_MASK
from arena.games.betting.actions import RAISES
from arena.games.betting.layout import MAX_MOVES

TOO_SMALL, TOO_LARGE, CAPPED, NOT_REOPENED, NO_CHIPS, NO_CALLERS, TOO_MANY_MOVES, NO_RAISING = range(1, 9)

ADJUSTMENTS = {
    TOO_SMALL: "the smallest bet or raise is to {view.min_raise_to}",
    TOO_LARGE: "the largest bet or raise is to {view.max_raise_to}",
    CAPPED: "the betting is capped, so no more raises are allowed",
    NOT_REOPENED: "an all-in for less than a full raise doesn't reopen the betting",
    NO_CHIPS: "the player has no chips beyond a call",
    NO_CALLERS: "no other player has the chips to answer a raise",
    TOO_MANY_MOVES: f"raising stops as a hand nears {MAX_MOVES} actions",
    NO_RAISING: "these rules have no raising",
}


@inlined
def offer_raise(betting: Record, bar: int, least: int, most: int) -> None:
    betting.raise_bar = bar
    betting.min_raise_to = 0 if bar else least
    betting.max_raise_to = 0 if bar else most


@inlined
def fit_raise(betting: Record, action: int) -> tuple[int, int]:
    """The total that a raise comes to, or 0 if it must be a call; and the verdict."""
    if betting.raise_bar:
        return 0, betting.raise_bar
    wanted = betting.min_raise_to if action & KIND_MASK == RAISES else action >> KIND_BITS
    if wanted < betting.min_raise_to:
        return betting.min_raise_to, TOO_SMALL
    if wanted > betting.max_raise_to:
        return betting.max_raise_to, TOO_LARGE
    return wanted, ACCEPTED
