"""Reads an ACPC game definition, a `.game` file, as the hold'em config that deals the same game."""

import re
from pathlib import Path
from typing import Any

from arena.errors import ArenaError, counted, suggestion

_ROUNDS = 4
_NO_CAP, _NO_STACK = 255, 2**31 - 1
"""What the ACPC dealer takes where the file gives no maxRaises, or no stack."""
_HOLDEM = {
    "numRounds": [_ROUNDS],
    "numSuits": [4],
    "numRanks": [13],
    "numHoleCards": [2],
    "numBoardCards": [0, 3, 1, 1],
}
_KEYS = {
    key.lower(): key
    for key in (*_HOLDEM, "numPlayers", "stack", "blind", "raiseSize", "firstPlayer", "maxRaises")
}
_STRUCTURES = {"limit": "limit", "nolimit": "no-limit"}
_KEY_AND_NUMBERS = re.compile(r"([a-z]*)[\s=]*(.*)")

Definition = dict[str, list[int]]


def is_game_file(name: str) -> bool:
    return Path(name).suffix.lower() == ".game"


def rules_from(text: str) -> dict[str, Any]:
    """Raises ArenaError, with the key's name, for a game that Arena can't deal just as it is defined."""
    structure, given = _read(text)
    for key, wanted in _HOLDEM.items():
        _require(given, key, wanted, "Arena takes only Texas hold'em from such a file")
    (seats,) = _values(given, "numPlayers", 1)
    if not 2 <= seats <= 10:
        raise ArenaError(f"numPlayers is {seats}, and should be from 2 to 10.")
    small, big = sorted(_values(given, "blind", seats))[-2:]
    button = _button(given, seats, small, big)

    betting = {"structure": structure, "blinds": [small, big], "stack": _stack(given, seats)}
    if button != seats:
        betting["acpc_button"] = button
    if structure == "limit":
        betting["bets"] = _values(given, "raiseSize", _ROUNDS)
    if structure == "limit" or "maxRaises" in given:
        before_flop, *later = _by_round(given, "maxRaises", _NO_CAP)
        if 0 in later:
            raise ArenaError("maxRaises is 0 for a round after the first, and Arena allows a bet in each.")
        betting["max_bets_per_street"] = [before_flop + 1, *later]  # Arena counts the big blind as a bet
    return {"game": "holdem", "betting": betting, "tables": {"seats": seats}}


def _button(given: Definition, seats: int, small: int, big: int) -> int:
    """Its seat, from 1. A file may start to number the seats anywhere, but must keep the usual order."""
    given["firstPlayer"] = _by_round(given, "firstPlayer", 1)
    after_button = given["firstPlayer"][1]
    if not all(1 <= seat <= seats for seat in given["firstPlayer"]):
        raise ArenaError(f"firstPlayer is {_spelt(given['firstPlayer'])}, but the seats are 1 to {seats}.")
    from_button = [big, small] if seats == 2 else [small, big] + [0] * (seats - 2)
    blinds = [from_button[(seat - after_button) % seats] for seat in range(1, seats + 1)]
    who = "the big blind" if seats == 2 else "the small blind"
    _require(given, "blind", blinds, f"firstPlayer has seat {after_button} open the flop, so it posts {who}")
    big_blind = after_button if seats == 2 else after_button % seats + 1
    order = "in Arena the seat after the big blind opens, and from the flop on the seat after the button"
    _require(given, "firstPlayer", [big_blind % seats + 1, *[after_button] * 3], order)
    return after_button - 1 or seats


def _read(text: str) -> tuple[str, Definition]:
    structure, given = "limit", Definition()
    for number, whole in enumerate(text.splitlines(), 1):
        line = " ".join(whole.partition("#")[0].lower().split())
        if line == "end gamedef":
            break
        if line in _STRUCTURES:
            structure = _STRUCTURES[line]
        elif line not in ("", "gamedef"):
            word, numbers = _KEY_AND_NUMBERS.findall(line)[0]
            if word not in _KEYS:
                hint = suggestion(word, [*_KEYS.values(), *_STRUCTURES])
                raise ArenaError(
                    f"line {number}, {whole.strip()[:40]!r}, doesn't belong in an ACPC game file. {hint}"
                )
            if _KEYS[word] in given:
                raise ArenaError(f"line {number} gives {_KEYS[word]} a second time.")
            if not re.fullmatch(r"[0-9]{1,10}( [0-9]{1,10}){0,9}", numbers):
                raise ArenaError(
                    f"line {number} should give {_KEYS[word]} whole numbers, separated by spaces."
                )
            given[_KEYS[word]] = list(map(int, numbers.split()))
    return structure, given


def _stack(given: Definition, seats: int) -> int:
    stacks = _values(given, "stack", seats) if "stack" in given else [_NO_STACK]
    if len(set(stacks)) > 1:
        raise ArenaError(
            f"stack is {_spelt(stacks)}, and Arena can't deal per-seat stacks that move with the button. "
            "Give every player the same."
        )
    return stacks[0]


def _values(given: Definition, key: str, count: int) -> list[int]:
    if key not in given:
        raise ArenaError(f"{key} is missing.")
    if len(given[key]) != count:
        raise ArenaError(f"{key} is {_spelt(given[key])}, and needs {counted(count, 'number')}.")
    return given[key]


def _by_round(given: Definition, key: str, default: int) -> list[int]:
    values = given.get(key, [])
    return _values({key: values + [default] * (_ROUNDS - len(values))}, key, _ROUNDS)


def _require(given: Definition, key: str, wanted: list[int], reason: str) -> None:
    if key not in given:
        raise ArenaError(f"{key} is missing.")
    if given[key] != wanted:
        raise ArenaError(f"{key} is {_spelt(given[key])}, but {reason}: {key} = {_spelt(wanted)}.")


def _spelt(values: list[int]) -> str:
    return " ".join(map(str, values))
