"""A hand of hold'em as a PHH table."""

import json
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from arena.games.actions import KIND_BITS, Action
from arena.games.betting.actions import CALL, FOLD
from arena.games.betting.history import seats_in_order
from arena.games.game import HistoryFormat, Transcript
from arena.games.holdem.layout import BOARD_SIZES

VARIANTS: dict[str, tuple[str, dict[str, int]]] = {
    "NT": ("no-limit", {}),
    "FT": ("limit", {}),
    "PO": ("pot-limit", {"hole_cards": 4, "must_use": 2}),
    "NS": ("no-limit", {"lowest_rank": 6}),
}
"""PHH's codes, with their structures and their keys of `rules`."""
_PHH_BET_CAP = 4


def _code_for(settings: Any) -> str | None:
    played = settings.betting.structure, settings.rules.model_dump(exclude_defaults=True)
    return next((code for code, variant in VARIANTS.items() if variant == played), None)


def can_be_phh(settings: Any, seats: int) -> bool:
    """PHH has codes for only some rules, and knows only a small and a big bet in limit.

    Nor can it state a cap, and PokerKit allows four bets or raises a round, besides the blinds.
    And with equal blinds heads-up, PokerKit takes the wrong player to act first.
    """
    if not _code_for(settings):
        return False
    betting = settings.betting
    equal_blinds = len(betting.blinds) == 2 and betting.blinds[0] == betting.blinds[1] > 0
    if equal_blinds and (seats == 2 or betting.carry == "elimination"):
        return False
    if not (bets := betting.bets):
        return True
    first, *later = betting.max_bets_per_street
    raises = first - any(betting.blinds) - len(betting.straddles)
    return bets[0] == bets[1] and bets[2] == bets[3] and max(raises, *later) <= _PHH_BET_CAP


def phh_table(
    settings: Any, transcript: Transcript, players: Sequence[str], sitting: int, number: int
) -> str:
    fields = phh_fields(settings, transcript, players, sitting)
    return f"[{number}]\n" + "".join(f"{key} = {_toml(value)}\n" for key, value in fields.items()) + "\n"


PHH = HistoryFormat("hands.phhs", can_be_phh, phh_table)


def phh_fields(settings: Any, transcript: Transcript, players: Sequence[str], sitting: int) -> dict[str, Any]:
    betting, deal = settings.betting, transcript.deal
    order = seats_in_order(deal["stacks"], deal["button"])

    def risen(amounts: Sequence[int], count: int = len(order)) -> list[int]:
        return [int(amount * deal["rise"] + 0.5) for amount in [*amounts, *[0] * count][:count]]

    # Under a cap, the chips beyond it are out of play.
    stacks = [min(deal["stacks"][seat], betting.cap or deal["stacks"][seat]) for seat in order]
    fields: dict[str, Any] = {
        "variant": _code_for(settings),
        "ante_trimming_status": not betting.big_blind_ante,
        "antes": risen(
            [0, betting.big_blind_ante] if betting.big_blind_ante else [betting.ante] * len(order)
        ),
        "blinds_or_straddles": risen([*betting.blinds, *betting.straddles]),
    }
    if betting.bets:
        fields["small_bet"], fields["big_bet"] = risen(betting.bets[1:3], 2)
    else:
        (fields["min_bet"],) = risen([betting.min_bet], 1)
    fields |= {
        "starting_stacks": stacks,
        "actions": list(_actions(transcript, order)),
        "hand": transcript.hand,
        "table": sitting,
        "seats": [seat + 1 for seat in order],
        "players": [players[seat] for seat in order],
        "finishing_stacks": [stack + transcript.won[seat] for stack, seat in zip(stacks, order, strict=True)],
    }
    if betting.bets and set(betting.max_bets_per_street) != {_PHH_BET_CAP}:
        fields["_max_bets"] = betting.max_bets_per_street
    return fields


def _actions(transcript: Transcript, order: list[int]) -> Iterator[str]:
    deal = transcript.deal
    label = {seat: f"p{place}" for place, seat in enumerate(order, 1)}
    cards = {seat: deal["cards"][seat].replace(" ", "") for seat in order}
    board = deal["board"].split()
    deals = [f"d db {''.join(board[start:end])}" for start, end in pairwise(BOARD_SIZES) if len(board) >= end]

    def spelled(action: Action) -> str:
        return "f" if action == FOLD else "cc" if action == CALL else f"cbr {action.code >> KIND_BITS}"

    yield from (f"d dh {label[seat]} {cards[seat]}" for seat in order)
    played = iter(transcript.actions)
    for street, count in enumerate(deal["actions_by_street"]):
        if street:
            yield deals.pop(0)
        yield from (
            f"{label[seat]} {spelled(action)}"
            for _, (seat, action) in zip(range(count), played, strict=False)
        )
    live = [seat for seat in order if (seat, FOLD) not in transcript.actions]
    if len(live) > 1:
        yield from (f"{label[seat]} sm {cards[seat]}" for seat in live)
    yield from deals  # after an all-in, the hands are shown before the rest of the board


def _toml(value: Any) -> str:
    """JSON's numbers, booleans, strings and arrays are TOML's too, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
