"""Writing down, restoring and telling a game of the duel."""

from collections.abc import Sequence
from typing import Any

from arena.cards.notation import spell
from arena.compiling.kernel import Record
from arena.games.banking.actions import HIT
from arena.games.banking.move_log import deal_again, logged_moves, transcript_of
from arena.games.duel.pack import FULL_COUNTS, value_of
from arena.games.game import Knowledge, Transcript
from arena.games.scenes import SHOWDOWN, Ending, Place, Scene, result_line, winners_first
from arena.games.table import NOBODY


def _cards(table: Record, seat: int) -> list[int]:
    held = table["held"][seat]
    return held["cards"][: held["count"]].tolist()


def knowledge(table: Record, seat: int) -> Knowledge:
    hidden = table["spot"]["to_act"] != NOBODY
    return Knowledge([*_cards(table, seat), *_cards(table, 1 - seat)[int(hidden) :]])


def transcribe(table: Record) -> Transcript:
    deck, shoe = table["deck"], table["face_down"].tolist()
    cards = deck["cards"][deck["dealt"] - table["held"]["count"].sum() : deck["dealt"]].tolist()
    for card in cards:
        shoe[value_of(card)] += 1
    return transcript_of(table, {"cards": spell(cards), "shoe": shoe})


def restore(table: Record, deal: dict[str, Any]) -> None:
    shoe = deal.get("shoe", FULL_COUNTS)
    if not all(0 <= left <= full for left, full in zip(shoe, FULL_COUNTS, strict=True)) or not sum(shoe):
        raise ValueError("its shoe isn't a part of the duel's pack")
    deal_again(table["deck"], deal["cards"], sum(shoe), jokers=True)
    table["face_down"], table["spot"]["undealt"], table["matches_begun"] = shoe, sum(shoe), 1


def scene(table: Record) -> Scene:
    places = [
        Place(spell(_cards(table, seat)), f"{held['total']}{', stood' if held['stood'] else ''}")
        for seat, held in enumerate(table["held"])
    ]
    return Scene(places, caption=f"Cards left: {table['spot']['undealt']}")


def narrate(table: Record, names: Sequence[str]) -> list[str]:
    view = table["spot"]
    order = [view["hand"] % 2, 1 - view["hand"] % 2]
    to_come = [_cards(table, seat)[1:] for seat in range(2)]
    turns = []
    for seat, action in logged_moves(table["log"]):
        card = f" {spell([to_come[seat].pop(0)])}" if action == HIT and to_come[seat] else ""
        turns.append(f"{names[seat]} {'hits' if action == HIT else 'stands'}{card}")
    totals = ", ".join(f"{names[seat]} has {table['held'][seat]['total']}" for seat in order)
    return [
        *(f"  {names[seat]} hides {spell(_cards(table, seat)[:1]) or 'nothing'}" for seat in order),
        *([f"Turns: {', '.join(turns)}"] if turns else []),
        Ending("The cards run out" if view["cut_short"] else SHOWDOWN + totals),
        result_line(winners_first(names, view["won"].tolist())),
    ]
