"""Writing down, restoring and telling the betting of a hand."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import zip_longest
from typing import Any, NamedTuple

from arena.cards.notation import parse_cards, spell
from arena.compiling.kernel import Record
from arena.games.actions import Action
from arena.games.betting.actions import RAISES, raise_to
from arena.games.betting.layout import ELIMINATION
from arena.games.betting.views import Move, moves_in_words
from arena.games.game import Transcript
from arena.games.scenes import SHOWDOWN, Ending, Place, Scene, result_line, winners_first
from arena.games.table import NOBODY
from arena.games.variants.layout import is_variant


class Money(NamedTuple):
    """How chips are written: as they are, or in a record's own currency."""

    decimals: int = 0
    """With 2, a chip is a cent."""
    symbol: str = ""
    unit: str = "chips"
    unknown_stack: int | None = None
    """The chips that stand in for a stack which the record doesn't give."""

    def amount(self, chips: int | Decimal, signed: bool = False) -> str:
        places = self.decimals + (2 if chips % 1 else 0)
        sign = "-" if chips < 0 else "+" if signed else ""
        return f"{sign}{self.symbol}{abs(Decimal(chips)).scaleb(-self.decimals):,.{places}f}"

    def stack(self, chips: int) -> str:
        if chips == self.unknown_stack:
            return "stack unknown"
        return f"{self.amount(chips)} {self.unit}".rstrip()


CHIPS = Money()


class Told(NamedTuple):
    """A hand's rounds in words."""

    rounds: Sequence[Sequence[tuple[int, str]]]
    """Each seat, and what it did."""
    closing: Sequence[str] = ()
    """Lines that come before the result."""
    put_in: int = 0
    """The chips that a twist has added to the pot."""


def seats_in_order(bankrolls: Sequence[int], button: int) -> list[int]:
    """Those dealt in, from the button's left."""
    return [
        seat % len(bankrolls)
        for seat in range(button + 1, button + 1 + len(bankrolls))
        if bankrolls[seat % len(bankrolls)]
    ]


def dealt_seats(betting: Record) -> list[int]:
    return seats_in_order(betting["bankrolls"][: betting["seats"]].tolist(), int(betting["button"]))


def transcribe_betting(table: Record, holes: Sequence[Sequence[int]], **more: Any) -> Transcript:
    betting = table["spot"]["betting"]
    seats = int(betting["seats"])
    stacks = betting["bankrolls"][:seats].tolist()
    deal = {
        "button": int(betting["button"]),
        "stacks": stacks,
        "rise": float(betting["rise"]),
        "cards": [spell(cards) if stack else "" for cards, stack in zip(holes, stacks, strict=False)],
        **more,
    }
    actions = [
        (seat, raise_to(total) if action == RAISES else Action(action))
        for seat, _, action, _, total in betting["moves"][: betting["move_count"]].tolist()
    ]
    return Transcript(int(betting["hand"]), deal, actions, betting["won"][:seats].tolist())


def restore_betting(table: Record, deal: dict[str, Any]) -> list[int]:
    """Returns the players' cards in the order that they are dealt."""
    betting, stakes, stacks = table["spot"]["betting"], table["stakes"], deal["stacks"]
    seats = int(betting["seats"])
    order = seats_in_order(stacks, deal["button"])
    if (
        len(stacks) != seats
        or min(stacks) < 0
        or len(order) < 2
        or order[-1] != deal["button"]
        or not deal["rise"] >= 1
    ):
        raise ValueError("its stacks or its button don't fit the table")
    stakes["carry"], stakes["rise_every"] = ELIMINATION, 0  # so that the stacks and blinds stay as given
    betting["bankrolls"][:seats], betting["rise"] = stacks, deal["rise"]
    betting["big_blind"] = int(stakes["big_blind"] * deal["rise"] + 0.5)
    betting["button"] = order[-2]
    return [card for seat in order for card in parse_cards(deal["cards"][seat], jokers=True)]


def betting_scene(table: Record, holding: Callable[[int], tuple[str, float]], middle: str = "") -> Scene:
    """`holding` gives a seat's cards and their quality."""
    betting = table["spot"]["betting"]

    def place(seat: int, stack: int) -> Place:
        if not betting["bankrolls"][seat]:
            return Place("", "no chips", out=True)
        cards, quality = holding(seat)
        notes = [f"{stack:,} chips", *(["button"] if seat == betting["button"] else [])]
        return Place(cards, ", ".join(notes), quality, bool(betting["folded"][seat]))

    places = [place(seat, betting["stacks"][seat]) for seat in range(betting["seats"])]
    pot = f"Pot {betting['pot']:,}"
    if betting["to_act"] != NOBODY:
        return Scene(places, middle, pot)
    unpaid = [place(seat, stack) for seat, stack in enumerate(_stacks_before_payout(table))]
    return Scene(places, middle, before_payout=Scene(unpaid, middle, pot))


def _stacks_before_payout(table: Record) -> list[int]:
    betting, stakes = table["spot"]["betting"], table["stakes"]
    if is_variant(table):
        return table["variant"]["unpaid"][: betting["seats"]].tolist()
    stacks = (betting["stacks"] - betting["won"] - betting["paid"])[: betting["seats"]].tolist()
    if stakes["dead_antes"]:  # which aren't counted as paid
        order = dealt_seats(betting)
        for seat, ante in zip(order[::-1] if len(order) == 2 else order, stakes["antes"], strict=False):
            stacks[seat] = max(stacks[seat] - int(ante * betting["rise"] + 0.5), 0)
    return stacks


def moves_of(table: Record) -> list[Move]:
    betting = table["spot"]["betting"]
    return [Move._over(move.tobytes()) for move in betting["moves"][: betting["move_count"]]]


def betting_told(table: Record, money: Money = CHIPS) -> Told:
    moves = moves_of(table)
    rounds = [
        [move for move in moves if move.street == street]
        for street in range(table["spot"]["betting"]["street"] + 1)
    ]
    return Told(
        [[(move.seat, words) for move, words in moves_in_words(each, money.amount)] for each in rounds]
    )


def last_move_in_words(table: Record) -> str:
    moves = moves_of(table)
    return list(moves_in_words([move for move in moves if move.street == moves[-1].street]))[-1][1]


def narrate_betting(
    table: Record,
    names: Sequence[str],
    holding: Callable[[int], str],
    streets: Sequence[str],
    hand_class: Callable[[int], str],
    money: Money = CHIPS,
    told: Told | None = None,
) -> list[str]:
    """`streets` are the headings of the rounds that were reached; the two functions take a seat.

    A seat whose `hand_class` is empty is left out of the showdown.
    """
    betting = table["spot"]["betting"]
    order = dealt_seats(betting)
    moves, told = moves_of(table), told or betting_told(table, money)
    width = max(len(names[seat]) for seat in order)
    lines = []
    for seat in order:
        forced = int(betting["paid"][seat]) - sum(move.paid for move in moves if move.seat == seat)
        notes = [money.stack(int(betting["bankrolls"][seat]))]
        notes += [f"posts {money.amount(forced)}"] if forced else []
        notes += ["button"] if seat == betting["button"] else []
        lines.append(f"  {names[seat]:{width}}  {holding(seat)}  ({', '.join(notes)})")
    if antes := int(betting["dead"]) - told.put_in:
        lines.append(f"  Antes of {money.amount(antes)} for the table")
    for heading, said in zip_longest(streets, told.rounds[: len(streets)], fillvalue=()):
        words = ", ".join(f"{names[seat]} {words}" for seat, words in said)
        lines.append(f"{heading}: {words}" if words else str(heading))
    if shown := [seat for seat in order if betting["showing"] >> seat & 1 and hand_class(seat)]:
        hands = ", ".join(f"{names[seat]} has {hand_class(seat)}" for seat in shown)
        lines.append(Ending(SHOWDOWN + hands))
    return [*lines, *told.closing, gains_line(names, betting["won"][: betting["seats"]].tolist(), money)]


def gains_line(names: Sequence[str], won: Sequence[int | Decimal], money: Money) -> str:
    """Of equal gains, the later seat's comes first."""
    gains = winners_first(names[: len(won)][::-1], won[::-1])
    return result_line(gains, lambda chips: money.amount(chips, signed=True))
