"""A hand's moves and cards, written down for a game whose view keeps no history of its own."""

from typing import Any

from arena.cards.deck import MAX_CARDS, lay_deck, rest_of_pack
from arena.cards.notation import parse_cards
from arena.compiling.kernel import Record, inlined, layout
from arena.errors import ArenaError
from arena.games.actions import Action
from arena.games.game import Transcript

_MAX_MOVES = 160
"""More than a hand can have in which each card of one deck is drawn and thrown in by a move."""
MOVE_LOG = layout(("count", "i8"), ("seats", "u1", _MAX_MOVES), ("codes", "i8", _MAX_MOVES))


@inlined
def log_move(log: Record, seat: int, code: int) -> None:
    log.seats[log.count], log.codes[log.count] = seat, code
    log.count += 1


def logged_moves(log: Record) -> list[tuple[int, Action]]:
    count = log["count"]
    return list(zip(log["seats"][:count].tolist(), map(Action, log["codes"][:count].tolist()), strict=True))


def transcript_of(table: Record, deal: dict[str, Any]) -> Transcript:
    """For a table with a `log`, whose view has the common fields at its top level."""
    view = table["spot"]
    return Transcript(
        int(view["hand"]), deal, logged_moves(table["log"]), view["won"][: view["seats"]].tolist()
    )


def deal_again(deck: Record, text: str, fewest: int, *, jokers: bool = False) -> None:
    """Puts these cards, which may repeat, on top of a stacked deck. Others follow, up to `fewest` in all."""
    cards = [card for word in text.split() for card in parse_cards(word, jokers=jokers)]
    if len(cards) > MAX_CARDS:
        raise ArenaError(f"A deal has at most {MAX_CARDS} cards, not {len(cards):,}.")
    rest = rest_of_pack(deck["pack"][: deck["size"]], cards)
    lay_deck(deck, [*cards, *rest[: max(fewest - len(cards), 0)]])
