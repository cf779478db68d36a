"""The pieces of work that are timed. Each has default settings, unless its name says otherwise."""

from pathlib import Path
from typing import Any, NamedTuple

_BANDS = {"tight": {"low": 45, "high": 75}, "loose": {"low": 40, "high": 60}}


class Work(NamedTuple):
    name: str
    config: Any
    """A tournament's, or the name of an evolution's preset."""
    peer: str


def _banded(kind: str) -> list[dict[str, Any]]:
    bot = f"{Path(__file__).with_name('banded.py')}:{kind}"
    return [{"bot": bot, "name": name, "settings": band} for name, band in _BANDS.items()]


def _tournament(pool: Any, hands: int, seats: int = 2, game: str = "holdem", **rules: Any) -> dict[str, Any]:
    return {"game": game, "tables": {"seats": seats}, "pool": pool, "tournament": {"hands": hands, **rules}}


_COMPILED, _PLAIN = _banded("Compiled"), _banded("Plain")
_READERS = [{"bot": str(Path(__file__).with_name("reader.py")), "count": 2}]
_NO_LIMIT = {"betting": {"structure": "no-limit"}}
_SHOE = {"rules": {"decks": 6, "shuffle": "every-round"}}
WORK = [
    Work("limit, compiled", _tournament(_COMPILED, 4_000_000), "limit"),
    Work("limit, reader", _tournament(_READERS, 128_000), "reader"),
    Work("limit, reader, sandboxed", _tournament(_READERS, 128_000, sandbox=True), "reader"),
    Work("limit, Python", _tournament(_PLAIN, 300_000), "limit"),
    Work("limit, compiled, sandboxed", _tournament(_COMPILED, 1_000_000, sandbox=True), "limit"),
    Work(
        "limit, compiled, sandboxed, luck removed",
        _tournament(_COMPILED, 1_000_000, sandbox=True, remove_luck=True),
        "limit",
    ),
    Work("limit, Python, sandboxed", _tournament(_PLAIN, 256_000, sandbox=True), "limit"),
    Work(
        "no-limit, six seats, compiled",
        _tournament([{"bot": "sized-threshold", "count": 6}], 2_400_000, 6) | _NO_LIMIT,
        "no-limit",
    ),
    Work("brag, four seats, compiled", _tournament(_COMPILED, 2_000_000, 4, "brag"), "limit"),
    Work("brag, four seats, Python", _tournament(_PLAIN, 100_000, 4, "brag"), "limit"),
    Work("blackjack, compiled", _tournament(["basic"], 12_000_000, 1, "blackjack") | _SHOE, "blackjack"),
    Work("ten-dyke", "ten-dyke", "ten-dyke"),
]


class Command(NamedTuple):
    """It is timed whole, on all cores, as a user waits for it."""

    name: str
    arguments: list[str]
    is_first: bool = False
    """Whether the cache is empty."""


_EVOLUTION = ["evolve", "ten-dyke"]
_READMES_POOL = [
    str(Path(__file__).with_name("cautious.py")),
    "tight-aggressive",
    "loose-aggressive",
    "pot-odds",
]
_READMES = ["tournament", "--game", "holdem", *_READMES_POOL, "--set", "tables.seats=2", "--seed", "1"]
_TWO_BOTS = ["tournament", "--game", "holdem", "threshold", "caller", "--seed", "1"]
COMMANDS = [
    Command("ten-dyke, the first ever", _EVOLUTION, is_first=True),
    Command("the README's tournament, the first ever", _READMES, is_first=True),
    Command("ten-dyke, warm", _EVOLUTION),
    Command("200 hands between two built-in bots", [*_TWO_BOTS, "--hands", "200"]),
    Command("200 hands of the README's tournament", [*_READMES, "--hands", "200"]),
]
