"""Tells a hand of hold'em one action at a time, for bots that expect to hear of each."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from arena.config.section import Section
from arena.errors import ArenaError
from arena.games.betting.actions import FOLD
from arena.games.betting.views import Move
from arena.players.bot import Bot


class Adapter(Bot):
    """A hold'em bot that expects one match at a time."""

    game = "holdem"
    _one_sitting_at_a_time = True
    _made_for = ""


def require_plain_betting(settings: Section, who: str, structures: tuple[str, ...], *unknown: str) -> None:
    """`unknown` are the keys of `betting` that the bot's own protocol has no words for."""
    betting: Any = vars(settings)["betting"]
    if betting.structure not in structures or len(betting.blinds) != 2:
        raise ArenaError(f"{who} plays {' or '.join(structures)} hold'em, with two blinds.")
    for key in unknown:
        if getattr(betting, key) not in (None, 0, [], "reset"):
            raise ArenaError(f"{who} has no way to express betting.{key}. Leave that key out.")


@dataclass
class HandSoFar:
    """The public state of a hand, between two actions."""

    stacks: list[int]
    paid: list[int]
    folded: list[bool]
    street: int = 0
    moves: list[Move] = field(default_factory=list)


def hand_at_start(view: Any) -> HandSoFar:
    """After the forced bets, worked back from a view or a result."""
    paid = list(view.paid)
    for move in view.actions:
        paid[move.seat] -= move.paid
    gains = getattr(view, "winnings", None) or [-each for each in view.paid]
    stacks = [stack - gain - forced for stack, gain, forced in zip(view.stacks, gains, paid, strict=True)]
    return HandSoFar(stacks, paid, [stack + forced == 0 for stack, forced in zip(stacks, paid, strict=True)])


def catch_up(so_far: HandSoFar, view: Any) -> Iterator[tuple[Move, int]]:
    """Plays the actions that `so_far` has yet to see. Each comes with the street that follows it.

    The caller moves `so_far` on to that street.
    """
    moves = view.actions
    for number in range(len(so_far.moves), len(moves)):
        move = moves[number]
        so_far.moves.append(move)
        so_far.stacks[move.seat] -= move.paid
        so_far.paid[move.seat] += move.paid
        so_far.folded[move.seat] = move.action == FOLD
        yield move, moves[number + 1].street if number + 1 < len(moves) else view.street
