"""Reads one PHH table into whole chips and plain steps."""

import re
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from functools import cached_property
from typing import Any, NamedTuple

from arena.cards.notation import Card, parse_cards
from arena.errors import ArenaError
from arena.games.table import MAX_SEATS

_MAX_DECIMALS = 6
MAX_CHIPS = 10**14
ADVICE = "_advice"
"""In a hand from another format, the field with what to add to any problem found in it."""
CONTRADICTION = "_contradiction"
"""Likewise, the field that says how the record disagrees with itself."""
POT_LIMIT_FIELD = "_pot_limit"
"""PHH has no code for pot-limit hold'em, so a room's is NT with this field."""
_STEP = re.compile(
    r"d (?P<dealing>dh) p(?P<to>\d{1,2}) (?P<hole>.+)|d (?P<boarding>db) (?P<board>.+)"
    r"|p(?P<by>\d{1,2}) (?:(?P<plain>f|cc)|(?P<raising>cbr) (?P<amount>\S{1,30})"
    r"|(?P<showing>sm)(?: (?P<shown>.+))?)",
    re.IGNORECASE | re.ASCII,
)


class OtherVariant(ArenaError):
    """The hand is of a game that isn't played here."""


class Step(NamedTuple):
    """One entry of a hand's `actions`: a deal, a bet or a showing."""

    text: str
    kind: str
    """dh, db, f, cc, cbr, sm, or muck."""
    seat: int = -1
    cards: tuple[Card | None, ...] = ()
    amount: Decimal = Decimal(0)


@dataclass(frozen=True)
class PhhHand:
    """Amounts are as written, and `scale` turns each into whole chips."""

    variant: str
    antes: list[Decimal]
    dead_antes: bool
    blinds: list[Decimal]
    bets: list[Decimal]
    """The small and the big bet, or twice the least one."""
    max_bets: list[int] | None
    stacks: list[Decimal]
    finishing: list[Decimal] | None
    players: list[str]
    steps: list[Step]
    winnings: list[Decimal] | None = None
    """What each collected from the pot, after any rake."""
    gains: list[Decimal] | None = None
    """The net results, which PokerKit keeps from an ACPC log."""
    currency: str = ""
    symbol: str = ""
    venue: str = ""
    pot_limit: bool = False

    @property
    def limit(self) -> bool:
        return self.variant == "FT"

    @property
    def may_be_raked(self) -> bool:
        """Only a hand played for money. Chips that go missing from any other are a mistake."""
        cents = self.scale > 1 or any(each.is_finite() and each % 1 for each in self.finishing or ())
        return bool(cents or self.winnings or self.currency or self.symbol or self.venue)

    @cached_property
    def scale(self) -> int:
        amounts = [*self.antes, *self.blinds, *self.bets, *self.stacks, *(step.amount for step in self.steps)]
        exponents = [amount.normalize().as_tuple().exponent for amount in amounts]
        decimals = max(-exponent for exponent in [0, *exponents] if isinstance(exponent, int))
        if decimals > _MAX_DECIMALS or any(
            abs(each) * 10**decimals > MAX_CHIPS for each in amounts if each.is_finite()
        ):
            raise ArenaError(f"its amounts need more than {_MAX_DECIMALS} decimals or 14 digits")
        return 10 ** (max(decimals, 2) if decimals else 0)  # money is split to the cent


def read_hand(fields: dict[str, Any]) -> PhhHand:
    variant = str(_required(fields, "variant")).strip().upper()
    if variant not in ("NT", "FT", "PO", "NS"):
        raise OtherVariant(f"the variant {variant[:20]!r} isn't played here (only NT, FT, PO and NS are)")
    stacks = _amounts(fields, "starting_stacks", None, unbounded=True)
    seats = len(stacks)
    if not 2 <= seats <= MAX_SEATS or min(stacks) <= 0:
        raise ArenaError(f"starting_stacks needs 2 to {MAX_SEATS} amounts above 0")
    bets = [
        _amount(_required(fields, key), key)
        for key in (("small_bet", "big_bet") if variant == "FT" else ("min_bet",) * 2)
    ]
    antes = _amounts(fields, "antes", seats)
    if min(bets) <= 0 or min(antes) < 0:
        raise ArenaError("a bet size must be above 0, and no ante below it")
    players, max_bets = fields.get("players"), fields.get("_max_bets")
    names = players if isinstance(players, list) and len(players) == seats else [""] * seats
    capped = isinstance(max_bets, list) and len(max_bets) == 4 and all(type(each) is int for each in max_bets)
    actions = _required(fields, "actions")
    if not isinstance(actions, list):
        raise ArenaError("actions should be a list")
    winnings = _amounts(fields, "winnings", seats) if "winnings" in fields else []
    gains = fields.get("_results")
    numeric = isinstance(gains, list) and all(type(each) in (int, Decimal) for each in gains)
    return PhhHand(
        variant=variant,
        antes=antes,
        dead_antes=fields.get("ante_trimming_status") is not True,
        blinds=_amounts(fields, "blinds_or_straddles", seats),
        bets=bets,
        max_bets=max_bets if capped else None,
        stacks=stacks,
        finishing=_amounts(fields, "finishing_stacks", seats, unbounded=True)
        if "finishing_stacks" in fields
        else None,
        players=[str(name) or f"p{seat}" for seat, name in enumerate(names, 1)],
        steps=[step for text in actions if (step := read_step(text, seats))],
        winnings=winnings if any(winnings) else None,  # converters write zeros where they found none
        gains=_amounts(fields, "_results", seats) if numeric and gains else None,
        currency=str(fields.get("currency", ""))[:10],
        symbol=str(fields.get("currency_symbol", ""))[:10],
        venue=str(fields.get("venue", "")),
        pot_limit=variant == "PO" or fields.get(POT_LIMIT_FIELD) is True,
    )


def read_step(text: Any, seats: int) -> Step | None:
    """None for an action that is empty, or only a comment."""
    words = " ".join(str(text).partition("#")[0].split())
    if not words:
        return None
    match = _STEP.fullmatch(words)
    if match is None:
        raise ArenaError(f"{words[:60]!r} isn't a hold'em action")
    seat = int(match["to"] or match["by"] or 1) - 1
    if not 0 <= seat < seats:
        raise ArenaError(f"{words[:60]!r} names a player who isn't among the {seats}")
    if match["dealing"] or match["boarding"]:
        return Step(words, "dh" if match["dealing"] else "db", seat, _cards(match["hole"] or match["board"]))
    if match["raising"]:
        return Step(words, "cbr", seat, amount=_amount(match["amount"], repr(words)))
    if match["showing"]:
        shown = match["shown"]
        return Step(words, "sm" if shown else "muck", seat, () if shown in (None, "-") else _cards(shown))
    return Step(words, match["plain"].lower(), seat)


def _cards(text: str) -> tuple[Card | None, ...]:
    """A card with a ? for its rank or its suit is unknown."""
    parts = re.findall(r"(?:10|.).?", text.replace(" ", "").replace("\ufe0f", "")[:40])
    cards = [[None] if "?" in part else parse_cards(part) for part in parts]
    return tuple(card for each in cards for card in each)


def _required(fields: dict[str, Any], key: str) -> Any:
    if key not in fields:
        raise ArenaError(f"it has no {key}")
    return fields[key]


def _amounts(fields: dict[str, Any], key: str, count: int | None, unbounded: bool = False) -> list[Decimal]:
    values = _required(fields, key)
    if not isinstance(values, list) or count not in (None, len(values)):
        raise ArenaError(f"{key} should be a list with an amount for each player")
    return [_amount(value, key, unbounded) for value in values]


def _amount(value: Any, where: str, unbounded: bool = False) -> Decimal:
    try:
        amount = Decimal(re.sub(r",(?=\d{3}(\D|$))", "", str(value)))
    except InvalidOperation:
        amount = Decimal("nan")
    sane = amount.is_finite() and -30 < amount.adjusted() < 20
    if not (sane or (unbounded and amount.is_infinite())):
        raise ArenaError(f"{where} has {value!r:.30}, which isn't an amount")
    return amount
