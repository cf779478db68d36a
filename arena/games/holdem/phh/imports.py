"""Has PokerKit turn poker rooms' histories and ACPC logs into PHH fields, a hand at a time."""

import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stderr
from decimal import Decimal
from functools import partial
from itertools import chain, islice
from operator import add
from types import ModuleType
from typing import Any

from arena.config.document import Document
from arena.errors import ArenaError
from arena.games.holdem.phh.hand import MAX_CHIPS, OtherVariant
from arena.games.holdem.phh.tables import Fields, Unparsed, require_short
from arena.runs.storage.history_reader import MAX_HAND_CHARACTERS

_ROOMS = {
    "PokerStarsParser": r"PokerStars .*#\d",
    "FullTiltPokerParser": r"Full Tilt Poker Game #",
    "PartyPokerParser": r"\*{5} Hand History for Game \d",
    "AbsolutePokerParser": r"Stage #\d",
    "OngameNetworkParser": r"\*{5} History for hand ",
    "IPokerNetworkParser": r'<game gamecode="',
}
"""PokerKit's parsers, and the line with which each room starts a hand."""
ROOM_HAND = re.compile(
    "|".join(rf"\s*(?P<{name}>{start})" for name, start in _ROOMS.items()).replace(" ", r"\s")
)
ACPC_LINE = re.compile(r"\s*(STATE:\d|# name/game/hands/seed )")

_ACPC_GAME = re.compile(r"# name/game/hands/seed \S+ (?:.*[/\\])?(.+) \d+ \d+")
_STOCK_GAME = re.compile(r"holdem\.(no)?limit\.(?:2p\.reverse_blinds|3p)\.game")
_STOCK_LIMIT = {"structure": "limit", "blinds": [5, 10]}
_STOCK_NO_LIMIT = {"structure": "no-limit", "blinds": [50, 100], "stack": 20_000}
_LINES_SAMPLED = 1000
ADVICE = "_advice"
"""The field with what to add to any problem found in the hand."""


def _pokerkit(kind: str) -> ModuleType:
    try:
        import pokerkit
    except ModuleNotFoundError:
        raise ArenaError(
            f'Reading {kind} needs PokerKit: pip install ".[pokerkit]" in Arena\'s folder.'
        ) from None
    return pokerkit


def _fields(parse: Callable[[], Iterator[Any]]) -> Fields:
    """PokerKit prints a traceback where it fails, and raises an error whose context is the cause."""
    try:
        with redirect_stderr(io.StringIO()), warnings.catch_warnings(action="ignore"):
            hand = next(parse(), None)
    except (ValueError, LookupError, ArithmeticError, AssertionError, TypeError) as error:
        cause = error.__context__ or error
        words = str(cause)[:200] if type(cause) is ValueError else ""
        raise ArenaError(f"PokerKit can't read it{': ' * bool(words)}{words}") from None
    if hand is None:
        raise ArenaError("PokerKit can't read it: it is cut short, or isn't a hand")
    return {key: value for key, value in vars(hand).items() if value is not None} | hand.user_defined_fields


def room_hands(lines: Iterable[str]) -> Iterator[Unparsed]:
    """They are numbered from 1."""
    pokerkit = _pokerkit("a poker room's history")
    text: list[str] = []
    room, count, size = "", 0, 0
    for line in lines:
        if start := ROOM_HAND.match(line):
            if room:
                yield str(count), partial(_room_fields, pokerkit, room, text)
            room, text, count, size = str(start.lastgroup), [], count + 1, 0
        if line.strip() and size <= MAX_HAND_CHARACTERS:
            # A hand that is pasted from a forum has the page's spaces and apostrophes.
            text.append(line.lstrip().replace("\xa0", " ").replace("Hold\u2019em", "Hold'em"))
            size += len(text[-1]) + 1
    yield str(count), partial(_room_fields, pokerkit, room, text)


def _room_fields(pokerkit: ModuleType, room: str, lines: list[str]) -> Fields:
    parser, text = getattr(pokerkit.notation, room)(), "\n".join(lines)
    require_short(text)
    if not parser.VARIANT.search(text):
        raise OtherVariant(
            "PokerKit doesn't take it for no-limit hold'em, the one game that it reads from rooms"
        )
    parser.HAND = re.compile(".+", re.DOTALL)  # its own pattern drops a hand that no blank lines follow
    if room == "PokerStarsParser":
        # PokerKit's own patterns miss all antes, and the winnings of the button and the blinds.
        parser.ANTE_POSTING = re.compile(r"(?P<player>.+): posts the ante \D?(?P<ante>[0-9.]+)")
        winnings = re.compile(r"^(?P<player>.+) collected \D?(?P<winnings>[0-9.]+) from (main |side )?pot")
        parser.PLAYER_VARIABLES = {"winnings": (winnings, None, int, add)}
    return _fields(partial(parser, text, error_status=True))


def acpc_hands(lines: Iterator[str], rules: Document | None) -> Iterator[Unparsed]:
    """They keep the log's numbers. A log has no stakes, so `rules` gives any but the stock ones."""
    from arena.games.holdem.game import HoldemSettings

    pokerkit = _pokerkit("an ACPC log")
    head = list(islice(lines, _LINES_SAMPLED))
    rules = rules or Document({"betting": _stock_betting(head)})
    section = Document({"betting": rules.data.get("betting") or {}}, rules.file, rules.lines)
    betting = section.validate(HoldemSettings).betting
    if betting.structure not in ("limit", "no-limit") or len(set(betting.stack or ())) != 1:
        raise ArenaError("An ACPC log's rules must be limit or no-limit, with one stack for all seats.")
    for number, line in enumerate(map(str.strip, chain(head, lines)), 1):
        if line and not line.startswith(("#", "SCORE:")):
            state = re.match(r"STATE:(\d+):", line)
            yield state[1] if state else f"on line {number}", partial(_acpc_fields, pokerkit, betting, line)


def _stock_betting(head: list[str]) -> dict[str, Any]:
    """By the game that the log names, or else by whether its raises have sizes."""
    if named := next(filter(None, map(_ACPC_GAME.search, head)), None):
        if not (stock := _STOCK_GAME.fullmatch(named[1])):
            raise ArenaError(
                f"The log is of {named[1][:80]}, which isn't one of ACPC's stock hold'em games. "
                "If it is hold'em, give its stakes with --rules CONFIG."
            )
        return _STOCK_NO_LIMIT if stock[1] else _STOCK_LIMIT
    sized = any(re.match(r"\s*STATE:\d+:[^:]*r\d", line) for line in head)
    return _STOCK_NO_LIMIT if sized else _STOCK_LIMIT


def _acpc_fields(pokerkit: ModuleType, betting: Any, line: str) -> Fields:
    require_short(line)
    forced = (), True, betting.ante, [*betting.blinds, *betting.straddles]
    if betting.bets:  # ACPC's limit games have no stacks
        game, stack = pokerkit.FixedLimitTexasHoldem(*forced, *betting.bets[1:3]), MAX_CHIPS
    else:
        game, stack = pokerkit.NoLimitTexasHoldem(*forced, betting.min_bet), betting.stack[0]
    stakes = f"{betting.structure}, blinds of {' and '.join(map(str, betting.blinds))}"
    stakes += "" if betting.bets else f", stacks of {stack:,}"
    advice = f" (read as {stakes}; --rules CONFIG gives other stakes)"
    try:
        fields = _fields(
            partial(pokerkit.HandHistory.from_acpc_protocol, game, stack, line, error_status=True)
        )
    except ArenaError as error:
        raise ArenaError(str(error).removesuffix(".") + advice) from None
    if betting.bets:
        fields["starting_stacks"] = [Decimal("inf")] * len(fields["players"])
    return fields | {ADVICE: advice}
