"""Writing down and telling what a variant adds to a hand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from arena.cards.deck import stack_deck
from arena.cards.notation import Card, parse_cards, spell
from arena.compiling.kernel import Record
from arena.games.actions import KIND_BITS, Action
from arena.games.betting.history import CHIPS, Money, Told, dealt_seats, moves_of, restore_betting
from arena.games.betting.views import moves_in_words
from arena.games.game import Transcript
from arena.games.scenes import Ending
from arena.games.variants.layout import (
    CHOSE,
    DISCARDED,
    LOST_CARD,
    PUT_IN,
    TRANSFERRED,
    WAS_GIVEN,
    is_variant,
)


def cards_held(table: Record, seat: int) -> list[int]:
    """At an ordinary table too."""
    count = table["spot"]["variant"]["card_counts"][seat] if is_variant(table) else None
    return table["holes"][seat][:count].tolist()


def first_cards(table: Record) -> list[list[int]]:
    """Each seat's, as they were dealt. At an ordinary table too."""
    if not is_variant(table):
        return table["holes"].tolist()
    each, hands = table["variant"]["hole_cards"], list[list[int]]([[]] * len(table["holes"]))
    for place, seat in enumerate(dealt_seats(table["spot"]["betting"])):
        hands[seat] = table["deck"]["cards"][place * each : (place + 1) * each].tolist()
    return hands


def events_of(table: Record) -> Sequence[Record]:
    return table["variant"]["events"][: table["variant"]["event_count"]]


def add_variant(table: Record, transcript: Transcript) -> Transcript:
    """Adds the decisions that weren't bets, and for a twist its chance and the later cards in order."""
    actions, variant, deck = list(transcript.actions), table["variant"], table["deck"]
    for event in events_of(table)[::-1]:
        if event["kind"] in (DISCARDED, CHOSE):
            actions.insert(event["move_count"], (int(event["seat"]), Action(int(event["amount"]))))
    deal = transcript.deal
    if variant["twist"]:
        later = deck["cards"][
            variant["hole_cards"] * table["spot"]["betting"]["players_dealt"] : deck["dealt"]
        ]
        deal = deal | {"drawn": spell(later.tolist()), "chance": str(variant["chance"])}
    return replace(transcript, deal=deal, actions=actions)


def restore_variant(table: Record, deal: dict[str, Any]) -> None:
    variant = table["variant"]
    later = parse_cards(deal["drawn" if variant["twist"] else "board"])
    stack_deck(table["deck"], [*restore_betting(table, deal), *later])
    if variant["twist"]:
        if abs(int(deal["chance"])) >= 2**63:
            raise ValueError("its chance is out of range")
        variant["chance"], variant["is_replayed"] = int(deal["chance"]), True


def event_in_words(event: Record, names: Sequence[str], choice: str, money: Money = CHIPS) -> str:
    """As it reads on from the seat's name."""
    kind, other, amount = event["kind"], int(event["other"]), int(event["amount"])
    if kind == CHOSE:
        return f"chooses {choice} {amount >> KIND_BITS:,}"
    if kind == PUT_IN:
        return f"puts {money.amount(amount)} into the pot"
    if kind == TRANSFERRED:
        return f"pays {names[other]} {money.amount(amount)}"
    verb = {DISCARDED: "discards", WAS_GIVEN: "is given", LOST_CARD: "loses"}[kind]
    return f"{verb} {Card(other)!r}"


def moves_by_round(table: Record, money: Money = CHIPS) -> Iterator[list[tuple[int, int, str]]]:
    """Each move's number, its seat and its words."""
    view, moves = table["spot"]["variant"], moves_of(table)
    for start, end in pairwise([*view["round_starts"][: view["round_count"]].tolist(), len(moves)]):
        said = moves_in_words(moves[start:end], money.amount)
        yield [(number, move.seat, words) for number, (move, words) in enumerate(said, start)]


def variant_told(table: Record, names: Sequence[str], choice: str, money: Money = CHIPS) -> Told:
    events = events_of(table)
    rounds = []
    for number, moves in enumerate(moves_by_round(table, money)):
        own = [each for each in events if each["round"] == number and each["kind"] != TRANSFERRED]
        said = [
            (each["move_count"], each["seat"], event_in_words(each, names, choice, money)) for each in own
        ]
        rounds.append([(seat, words) for _, seat, words in sorted(said + moves, key=lambda each: each[0])])
    payments = [
        Ending(f"{names[each['seat']]} {event_in_words(each, names, choice, money)}")
        for each in events
        if each["kind"] == TRANSFERRED
    ]
    return Told(rounds, payments, sum(int(each["amount"]) for each in events if each["kind"] == PUT_IN))
