"""Writing down, restoring and telling a hand of brag."""

from collections.abc import Sequence
from typing import Any

from arena.cards.brag import brag_class
from arena.cards.deck import stack_deck
from arena.cards.notation import spell
from arena.compiling.kernel import Record
from arena.games.betting.history import (
    Told,
    betting_scene,
    narrate_betting,
    restore_betting,
    transcribe_betting,
)
from arena.games.game import Transcript
from arena.games.scenes import Scene
from arena.games.variants.history import first_cards


def transcribe(table: Record) -> Transcript:
    return transcribe_betting(table, first_cards(table))


def restore(table: Record, deal: dict[str, Any]) -> None:
    stack_deck(table["deck"], restore_betting(table, deal))


def scene(table: Record) -> Scene:
    return betting_scene(
        table, lambda seat: (spell(table["holes"][seat].tolist()), float(table["ranked"][seat]["quality"]))
    )


def narrate(table: Record, names: Sequence[str], told: Told | None) -> list[str]:
    view, betting = table["spot"], table["spot"]["betting"]
    rounds = betting["moves"]["street"][: betting["move_count"]].max(initial=-1) + 1
    dealt = first_cards(table)
    lines = narrate_betting(
        table,
        names,
        lambda seat: spell(dealt[seat]),
        [f"Round {number + 1}" for number in range(len(told.rounds) if told else rounds)],
        lambda seat: brag_class(table["ranked"][seat]["value"]),
        told=told,
    )
    covers = [
        f"{names[view['coverers'][cover]]} ran out of chips "
        f"and covered a pot of {view['covered_pots'][cover]:,}"
        for cover in range(view["cover_count"])
    ]
    return [*lines[:-1], *covers, lines[-1]]
