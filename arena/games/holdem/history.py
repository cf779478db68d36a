"""Writing down, restoring and telling a hand of hold'em."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from arena.cards.deck import stack_deck
from arena.cards.notation import Card, parse_cards, spell
from arena.cards.poker import CLASSES, poker_class
from arena.compiling.kernel import Record
from arena.errors import ArenaError
from arena.games.betting.history import (
    CHIPS,
    Money,
    Told,
    betting_scene,
    narrate_betting,
    restore_betting,
    transcribe_betting,
)
from arena.games.game import Transcript
from arena.games.holdem.layout import BOARD_SIZES, FLOP, street_name
from arena.games.holdem.quality import holdem_quality
from arena.games.holdem.variant.asking import HAND_CLASS, QUALITY, ask, figure
from arena.games.holdem.variant.layout import SITUATION_SIZE
from arena.games.holdem.variant.steps import write_situation
from arena.games.scenes import Scene
from arena.games.variants.history import cards_held, first_cards
from arena.games.variants.layout import MAX_BOARD, is_variant


def transcribe(table: Record) -> Transcript:
    betting = table["spot"]["betting"]
    return transcribe_betting(
        table,
        first_cards(table),
        board=spell(board_of(table)),
        actions_by_street=np.bincount(betting["moves"]["street"][: betting["move_count"]]).tolist(),
    )


def board_of(table: Record) -> list[int]:
    return table["spot"]["board"][: table["spot"]["board_count"]].tolist()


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
    def holding(seat: int) -> tuple[str, float]:
        if is_variant(table):
            quality = figure(QUALITY, _situation_of(table, seat))
        else:
            quality = holdem_quality(table["holdings"][seat], table["spot"]["board_mask"])
        return spell(cards_held(table, seat)), quality

    return betting_scene(table, holding, spell(board_of(table)))


def _situation_of(table: Record, seat: int) -> tuple[int, ...]:
    words = np.zeros(SITUATION_SIZE, np.int64)
    write_situation(table, seat, words)
    return tuple(words.tolist())


def narrate(
    table: Record,
    names: Sequence[str],
    unknown: Collection[int] = (),
    money: Money = CHIPS,
    last_street: int = MAX_BOARD,
    told: Told | None = None,
) -> list[str]:
    """`unknown` are the cards that stand in for those that a record doesn't give."""
    board, dealt = board_of(table), first_cards(table)

    def face_up(cards: list[int]) -> str:
        return " ".join("??" if card in unknown else repr(Card(card)) for card in cards)

    def hand_class(seat: int) -> str:
        if any(card in unknown for card in [*cards_held(table, seat), *board]):
            return ""
        if is_variant(table):
            return CLASSES[ask(HAND_CLASS, _situation_of(table, seat))]
        return poker_class(table["values"][seat])

    sizes = [size for size in range(len(board) + 1) if size == 0 or size >= BOARD_SIZES[FLOP]]
    streets = [
        f"{street_name(street).capitalize()} {face_up(board[:size])}".strip()
        for street, size in enumerate(sizes[: last_street + 1])
    ]
    return narrate_betting(table, names, lambda seat: face_up(dealt[seat]), streets, hand_class, money, told)
