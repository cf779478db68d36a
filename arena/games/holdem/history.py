"""Writing down, restoring and telling a hand of hold'em."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from arena.cards.deck import stack_deck
from arena.cards.notation import Card, parse_cards, spell
from arena.cards.poker import poker_class
from arena.compiling.kernel import Record
from arena.errors import ArenaError
from arena.games.betting.history import (
    CHIPS,
    Money,
    betting_scene,
    narrate_betting,
    restore_betting,
    transcribe_betting,
)
from arena.games.game import Transcript
from arena.games.holdem.layout import BOARD_SIZES, RIVER, STREETS
from arena.games.holdem.quality import holdem_quality
from arena.games.scenes import Scene


def transcribe(table: Record) -> Transcript:
    view, betting = table["spot"], table["spot"]["betting"]
    return transcribe_betting(
        table,
        table["holes"].tolist(),
        board=spell(view["board"][: view["board_count"]].tolist()),
        actions_by_street=np.bincount(betting["moves"]["street"][: betting["move_count"]]).tolist(),
    )


def restore(table: Record, deal: dict[str, Any]) -> None:
    stack_deck(table["deck"], [*restore_betting(table, deal), *parse_cards(deal["board"])])


def check_replayed(table: Record, deal: dict[str, Any]) -> None:
    """Where a record lacks some cards, the rules deal on from the rest of the deck."""
    recorded, dealt = (
        map(parse_cards, (*each["cards"], each["board"])) for each in (deal, transcribe(table).deal)
    )
    if any(given[: len(taken)] != taken for given, taken in zip(recorded, dealt, strict=True)):
        raise ArenaError("it lacks some of the cards that were dealt")


def scene(table: Record) -> Scene:
    view = table["spot"]

    def holding(seat: int) -> tuple[str, float]:
        return spell(table["holes"][seat].tolist()), holdem_quality(
            table["holdings"][seat], view["board_mask"]
        )

    return betting_scene(table, holding, spell(view["board"][: view["board_count"]].tolist()))


def narrate(
    table: Record,
    names: Sequence[str],
    unknown: Collection[int] = (),
    money: Money = CHIPS,
    last_street: int = RIVER,
) -> list[str]:
    """`unknown` are the cards that stand in for those that a record doesn't give."""
    view = table["spot"]

    def face_up(cards: Record) -> str:
        return " ".join("??" if card in unknown else repr(Card(card)) for card in cards.tolist())

    def hand_class(seat: int) -> str:
        cards = [*table["holes"][seat].tolist(), *view["board"].tolist()]
        return "" if any(card in unknown for card in cards) else poker_class(table["values"][seat])

    streets = [
        f"{STREETS[street].capitalize()} {face_up(view['board'][: BOARD_SIZES[street]])}".strip()
        for street in range(min(view["betting"]["street"], last_street) + 1)
    ]
    return narrate_betting(
        table, names, lambda seat: face_up(table["holes"][seat]), streets, hand_class, money
    )
