"""Has PokerKit turn an ACPC log into PHH fields, a hand at a time."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr
from decimal import Decimal
from functools import partial
from itertools import chain, islice
from types import ModuleType
from typing import Any

from arena.config.document import Document
from arena.errors import ArenaError
from arena.interop.phh.hand import ADVICE, MAX_CHIPS
from arena.interop.phh.tables import Fields, Unparsed, require_short

ACPC_LINE = re.compile(r"\s*(STATE:\d|# name/game/hands/seed )")

_ACPC_GAME = re.compile(r"# name/game/hands/seed \S+ (?:.*[/\\])?(.+) \d+ \d+")
_STOCK_GAME = re.compile(r"holdem\.(no)?limit\.(?:2p\.reverse_blinds|3p)\.game")
_STOCK_LIMIT = {"structure": "limit", "blinds": [5, 10]}
_STOCK_NO_LIMIT = {"structure": "no-limit", "blinds": [50, 100], "stack": 20_000}
_GAIN = re.compile(r"-?[0-9]{1,18}(\.[0-9]{1,18})?")
_ROUNDING = Decimal("0.1")  # the thirds of split pots are written inexactly
_LINES_SAMPLED = 1000


def _pokerkit() -> ModuleType:
    try:
        import pokerkit
    except ModuleNotFoundError:
        raise ArenaError(
            'Reading an ACPC log needs PokerKit: pip install ".[pokerkit]" in Arena\'s folder.'
        ) from None
    return pokerkit


def _fields(parse: Callable[[], Iterator[Any]]) -> Fields:
    """PokerKit prints a traceback where it fails, and raises an error whose context is the cause."""
    try:
        with redirect_stderr(io.StringIO()), warnings.catch_warnings(action="ignore"):
            hand = next(parse(), None)
    except (ValueError, LookupError, ArithmeticError, AssertionError, TypeError) as error:
        cause = error.__context__ or error
        why = f": {str(cause)[:200]}" if type(cause) is ValueError and str(cause) else ""
        raise ArenaError(f"PokerKit can't read it{why}") from None
    if hand is None:
        raise ArenaError("PokerKit can't read it: it is cut short, or isn't a hand")
    return {key: value for key, value in vars(hand).items() if value is not None} | hand.user_defined_fields


def acpc_hands(lines: Iterator[str], rules: Document | None) -> Iterator[Unparsed]:
    """They keep the log's numbers. A log has no stakes, so `rules` gives any but the stock ones."""
    from arena.games.holdem.settings import HoldemSettings

    pokerkit = _pokerkit()
    head = list(islice(lines, _LINES_SAMPLED))
    rules = rules or Document({"betting": _stock_betting(head)})
    section = Document({"betting": rules.data.get("betting") or {}}, rules.file, rules.lines)
    betting = section.validate(HoldemSettings).betting
    if betting.structure not in ("limit", "no-limit") or len(set(betting.stack or ())) != 1:
        raise ArenaError("An ACPC log's rules must be limit or no-limit, with one stack for all seats.")
    totals: defaultdict[str, Decimal] = defaultdict(Decimal)
    for number, line in enumerate(map(str.strip, chain(head, lines)), 1):
        if line.startswith("SCORE:"):
            if problem := _wrong_score(_results(line), totals):
                yield f"on line {number}", partial(_refuse, problem)
            totals.clear()
        elif line and not line.startswith("#"):
            for player, gain in _results(line).items():
                totals[player] += gain
            state = re.match(r"STATE:(\d+):", line)
            yield state[1] if state else f"on line {number}", partial(_acpc_fields, pokerkit, betting, line)


def _results(line: str) -> dict[str, Decimal]:
    """By player, from the end of a STATE or a SCORE. Empty if they can't be read."""
    *_, gains, players = ["", *line.split(":")]
    if not all(_GAIN.fullmatch(gain) for gain in gains.split("|")):
        return {}
    return dict(zip(players.split("|"), map(Decimal, gains.split("|")), strict=False))


def _wrong_score(score: dict[str, Decimal], totals: defaultdict[str, Decimal]) -> str:
    for player, stated in score.items():
        if abs(stated - totals[player]) > _ROUNDING:
            return f"the log's SCORE gives {player[:40]} {stated}, but its hands come to {totals[player]}"
    return "" if score else "the log's SCORE can't be read"


def _refuse(problem: str) -> Fields:
    raise ArenaError(problem)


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
