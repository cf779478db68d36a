"""Compares the result that a PHH record gives with the one that the rules give."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from arena.interop.phh.hand import PhhHand

MOST_RAKE = Decimal("0.25")
"""As a share of a pot. A record that is further short is taken to be wrong."""
_ROUNDING = Decimal("0.01")  # of a chip, since thirds of one are written inexactly


class Ending(NamedTuple):
    """How a hand stands after its last recorded action, in chips by seat."""

    complete: bool
    staked: list[int]
    """What each has in the pot. A bet that nobody called has gone back."""
    uncalled: list[int]
    collected: list[int] | None
    """From the pot, by the rules, where a hand that isn't shown loses. None if that leaves no winner."""
    claimants: set[int]
    """Where unknown cards leave the winner in doubt, those whom the record may name."""
    ceilings: dict[int, int]
    """The most that each shown hand can collect, which it does if every unknown one loses."""
    awaits_showdown: bool
    """Someone whose hand could matter has yet to show or muck it."""


class Outcome(NamedTuple):
    """What is known of a hand's result."""

    status: Literal["matched", "legal", "mismatched"]
    collected: Sequence[int | Decimal] | None = None
    """None if the winner isn't known."""
    problem: str = ""
    paid_out: bool = True
    by_record: bool = False
    """The rules can't name the winner, so this is the record's word."""


class _Claim(NamedTuple):
    """One of the ways in which a record gives its result."""

    name: str
    written: list[Decimal]
    collected: list[Decimal | None]
    """The same as chips from the pot. None for a seat whose stack is unknown."""


def judge(hand: PhhHand, ending: Ending) -> Outcome:
    claims = list(_claims(hand, ending))
    nothing = [0] * len(hand.stacks)
    if not ending.complete or ending.awaits_showdown:
        unpaid = [claim for claim in claims if claim.name == "stacks" and _fits(nothing, claim, raked=False)]
        claims = [claim for claim in claims if claim not in unpaid]
        if unpaid and not claims:
            return Outcome("matched", paid_out=False)
        if not ending.complete:
            if not claims:
                return Outcome("legal", paid_out=False)
            problem = f"{_difference(hand, claims[0], nothing)} where the record ends, before the hand does"
            return Outcome("mismatched", problem=problem, paid_out=False)
    ours = ending.collected
    if not claims:
        return Outcome("legal", None if ending.claimants and ending.awaits_showdown else ours)
    theirs = [each for each in claims[0].collected if each is not None]
    whole = theirs if len(theirs) == len(nothing) else None
    wrong = [claim for claim in claims if ours is None or not _fits(ours, claim, hand.may_be_raked)]
    if not wrong:
        return Outcome("matched", whole or ours)
    if ours is not None and not ending.claimants:
        return Outcome("mismatched", ours, _difference(hand, wrong[0], ours))
    for claim in claims:
        if not _is_possible(hand, ending, claim):
            problem = f"the record's {claim.name} are {_listed(claim.written)}, which no showdown could give"
            return Outcome("mismatched", problem=problem)
    for claim in claims[1:]:
        pairs = zip(claims[0].collected, claim.collected, strict=True)
        if any(abs(one - other) >= 1 for one, other in pairs if one is not None and other is not None):
            return Outcome("mismatched", problem=f"the record's {claims[0].name} and {claim.name} disagree")
    return Outcome("legal", whole, by_record=True)


def rake_of(ending: Ending, outcome: Outcome) -> Decimal:
    """In chips."""
    short = Decimal(sum(ending.staked) - sum(outcome.collected)) if outcome.collected else Decimal(0)
    return short if short > _ROUNDING else Decimal(0)


def _claims(hand: PhhHand, ending: Ending) -> Iterator[_Claim]:
    scale = hand.scale
    if hand.finishing:
        collected = [
            (end - start) * scale + staked if start.is_finite() and end.is_finite() else None
            for start, end, staked in zip(hand.stacks, hand.finishing, ending.staked, strict=True)
        ]
        if any(each is not None for each in collected):
            yield _Claim("stacks", hand.finishing, collected)
    if hand.winnings:
        chips = [each * scale for each in hand.winnings]
        if sum(chips) > sum(ending.staked):  # some rooms count an uncalled bet as won
            chips = [won - back if won else won for won, back in zip(chips, ending.uncalled, strict=True)]
        yield _Claim("winnings", hand.winnings, [*chips])
    if hand.gains:
        gains = zip(hand.gains, ending.staked, strict=True)
        yield _Claim("results", hand.gains, [gain * scale + staked for gain, staked in gains])


def _fits(ours: list[int], claim: _Claim, raked: bool) -> bool:
    """A record may split an odd chip into fractions, which whole chips can only come within one of."""
    pairs = [(own, other) for own, other in zip(ours, claim.collected, strict=True) if other is not None]
    short = sum((own - other for own, other in pairs), Decimal(0))
    if raked and short > _ROUNDING:
        return all(own * (1 - MOST_RAKE) <= other < own + 1 and (own or not other) for own, other in pairs)
    return (abs(short) <= _ROUNDING or len(pairs) < len(ours)) and all(
        own == other or (other % 1 != 0 and abs(own - other) < 1) for own, other in pairs
    )


def _is_possible(hand: PhhHand, ending: Ending, claim: _Claim) -> bool:
    def could_collect(seat: int) -> bool:
        chips, level = known[seat], ending.staked[seat]
        if seat not in ending.claimants:
            return chips == 0
        if seat in ending.ceilings and chips >= ending.ceilings[seat] + 1:
            return False
        # Those who staked no more than this seat can share only the pots that it is in.
        shared = sum(each for other, each in known.items() if ending.staked[other] <= level)
        pots = sum(min(each, level) for each in ending.staked) + sum(hand.antes) * hand.scale
        return chips >= 0 and shared <= pots + _ROUNDING

    known = {seat: chips for seat, chips in enumerate(claim.collected) if chips is not None}
    pot = sum(ending.staked)
    least = Decimal(0) if len(known) < len(hand.stacks) else pot * (1 - MOST_RAKE * hand.may_be_raked)
    return least - _ROUNDING <= sum(known.values()) <= pot + _ROUNDING and all(map(could_collect, known))


def _difference(hand: PhhHand, claim: _Claim, ours: list[int]) -> str:
    right = [
        written if other is None else written + (own - other) / hand.scale
        for written, own, other in zip(claim.written, ours, claim.collected, strict=True)
    ]
    return f"the record's {claim.name} are {_listed(claim.written)}, but the rules give {_listed(right)}"


def _listed(amounts: list[Decimal]) -> str:
    return ", ".join(f"{each:f}" for each in amounts)
