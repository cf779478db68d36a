"""Which hands a seat may have seen in a poker-like game."""

from arena.compiling.kernel import Array, Record
from arena.games.table import NOBODY


def shown_down(betting: Record) -> list[int]:
    """The seats whose cards are face up: those still in, where a hand has ended with more than one."""
    live = [seat for seat in range(betting["seats"]) if not betting["folded"][seat]]
    return live if betting["to_act"] == NOBODY and len(live) > 1 else []


def cards_seen(betting: Record, hands: Array, seat: int) -> list[int]:
    return hands[[seat, *shown_down(betting)]].ravel().tolist()
