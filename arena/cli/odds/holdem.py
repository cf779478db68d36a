"""`arena odds holdem`."""

import re
from typing import Annotated

from typer import Option

from arena.cli.hand_odds import AgainstOption, CardsArgument, opponents, require_cards, show_counts, show_hand
from arena.cli.options import JsonOption

_HAND_AND_TURN = re.compile(r"(?:(?:\w[cdhs♣♦♥♠]){2}[\s,;]*){3}", re.IGNORECASE)
"""Six cards in twos, which could also be a range of three hands."""


def odds(
    cards: CardsArgument = None,
    board: Annotated[str, Option("--board", help="The board, which may also follow the hand.")] = "",
    against: AgainstOption = None,
    as_json: JsonOption = False,
) -> None:
    """A hold'em hand's class, quality, percentile and equity, or a range's equity."""
    from arena.cards.masks import mask_of
    from arena.cards.notation import as_cards, spell
    from arena.cards.poker import poker_class, poker_value
    from arena.cards.ranges import is_range
    from arena.games.equity import Showdown
    from arena.games.holdem.census import poker_class_counts
    from arena.games.holdem.quality import holdem_percentile, holdem_quality, load_quality_tables
    from arena.progress import showing_progress

    if not (cards or board or against):
        show_counts({f"{size} cards": poker_class_counts(size) for size in (7, 5)}, as_json)
        return
    others, unknown = opponents(against or ["1"])
    text = " ".join(cards or [])
    if is_range(text) and (board or not _HAND_AND_TURN.fullmatch(text)):
        shared = as_cards(board)
        show_hand(
            {"cards": text, "board": spell(shared)}, Showdown([text, *others], shared, unknown), as_json
        )
        return
    given = as_cards(cards or [])
    hand, shared = (given, as_cards(board)) if board else (given[:2], given[2:])
    require_cards(hand, 2, "hold'em")
    showdown = Showdown([hand, *others], shared, unknown)
    with showing_progress(True):
        load_quality_tables()
    masks = mask_of(hand), mask_of(shared)
    facts = {
        "cards": spell(hand),
        "board": spell(shared),
        "hand_class": poker_class(poker_value(sum(masks))),
        "quality": holdem_quality(*masks),
        "percentile": holdem_percentile(*masks),
    }
    show_hand(facts, showdown if against else None, as_json)
