"""Writing down, restoring and telling a hand of five-card draw."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from arena.cards.deck import stack_deck
from arena.cards.notation import parse_cards, spell
from arena.cards.poker import describe_value
from arena.compiling.kernel import Record
from arena.games.betting.discards import discarding
from arena.games.betting.history import (
    betting_scene,
    dealt_seats,
    narrate_betting,
    restore_betting,
    seats_in_order,
    transcribe_betting,
)
from arena.games.draw.exchange import MAX_DISCARDS
from arena.games.draw.hands import public_figures
from arena.games.draw.layout import NOT_DRAWN
from arena.games.draw.ranking import HAND_SIZE
from arena.games.game import Transcript
from arena.games.scenes import Scene


def transcribe(table: Record) -> Transcript:
    betting = table["spot"]["betting"]
    replacements = [
        spell(table["replacements"][seat].tolist()) if betting["bankrolls"][seat] else ""
        for seat in range(betting["seats"])
    ]
    bets = transcribe_betting(table, table["dealt_hands"].tolist(), replacements=replacements)
    exchanges = [(seat, discarding(int(table["discarded"][seat]))) for seat in _drawers(table)]
    streets = betting["moves"]["street"][: betting["move_count"]]
    early = int((streets == 0).sum()) if table["spot"]["first_round"] else 0
    return replace(bets, actions=[*bets.actions[:early], *exchanges, *bets.actions[early:]])


def restore(table: Record, deal: dict[str, Any]) -> None:
    hands, order = restore_betting(table, deal), seats_in_order(deal["stacks"], deal["button"])
    replacements = [parse_cards(deal["replacements"][seat], jokers=True) for seat in order]
    if len(hands) != HAND_SIZE * len(order) or {len(cards) for cards in replacements} != {MAX_DISCARDS}:
        raise ValueError("each player needs five cards and three replacements")
    stack_deck(table["deck"], [*hands, *(card for cards in replacements for card in cards)])


def scene(table: Record) -> Scene:
    return betting_scene(
        table, lambda seat: (spell(table["hands"][seat].tolist()), public_figures(table, seat)[0])
    )


def narrate(table: Record, names: Sequence[str]) -> list[str]:
    betting, drawers = table["spot"]["betting"], _drawers(table)
    rounds = ["Before the exchange"] if table["spot"]["first_round"] else []
    if drawers:
        rounds.append("After the exchange")
    lines = narrate_betting(
        table,
        names,
        lambda seat: spell(table["dealt_hands"][seat].tolist()),
        rounds,
        lambda seat: describe_value(int(table["values"][seat])),
    )
    if drawers:
        told = ", ".join(f"{names[seat]} {exchange_in_words(table, seat)}" for seat in drawers)
        lines.insert(len(dealt_seats(betting)) + bool(betting["dead"]) + len(rounds) - 1, f"Exchange: {told}")
    return lines


def _drawers(table: Record) -> list[int]:
    return [
        seat for seat in dealt_seats(table["spot"]["betting"]) if table["spot"]["drawn"][seat] != NOT_DRAWN
    ]


def exchange_in_words(table: Record, seat: int) -> str:
    dealt, held = table["dealt_hands"][seat].tolist(), table["hands"][seat].tolist()
    thrown, taken = sorted(set(dealt) - set(held)), sorted(set(held) - set(dealt))
    return f"swaps {spell(thrown)} for {spell(taken)}" if thrown else "stands pat"
