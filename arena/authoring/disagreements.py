"""The kinds of spot in which two bots most often choose differently."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import numpy as np

from arena.cards.streams import derive
from arena.dealer.live_table import LiveTable
from arena.games.actions import KIND_BITS, SAFE, kind_in_words
from arena.games.betting.views import BettingView
from arena.runs.plan import Plan
from arena.runs.storage.database import Row

_MOST_HANDS, _SHARE_OF_HANDS = 3000, 4
_SHOWN = 5
_UNOPPOSED = {"call": "check", "raise": "bet"}


def disagreements(plan: Plan[Any], sitting: int, hands_played: int) -> list[Row]:
    """The pool's first bot plays, and its second is asked about the same spots."""
    met, cases = Counter[str](), defaultdict[tuple[str, ...], list[Any]](list)
    for number in range(max(min(_MOST_HANDS, hands_played // _SHARE_OF_HANDS) // sitting, 1)):
        for view, codes, differ in _choices(plan, number, sitting):
            spot = _spot_of(view)
            met[spot] += 1
            if differ:
                cases[spot, *_in_words(view, codes)].append(view)
    commonest = sorted(cases.items(), key=lambda case: -len(case[1]))[:_SHOWN]
    return [
        {"spot": spot, "first": first, "second": second, "hands": _strengths(views)}
        | {"share": 100 * len(views) / met[spot], "example": str(views[0])}
        for (spot, first, second), views in commonest
    ]


def _spot_of(view: Any) -> str:
    if not isinstance(view, BettingView):
        return ""
    where: str = view._spot_in_words(view._spot())
    return where if view._sees_strength else f"{where}, while blind"


def _choices(plan: Plan[Any], number: int, sitting: int) -> Iterator[tuple[Any, list[int], bool]]:
    """Each bot follows the hands at a table of its own, at which the first one's actions are played."""
    seed, seat = derive(plan.setup.seed, "disagreements", number), number % plan.setup.seats
    rng = random.Random(seed)
    field = {other: rng.choice(plan.players[2:]) for other in range(plan.setup.seats) if other != seat}
    tables = [
        LiveTable(plan.setup, seed, sitting, field, lambda *fault: None, {seat: player})
        for player in plan.players[:2]
    ]
    with closing(tables[0]) as first, closing(tables[1]) as second:
        while first.deal() and second.deal():
            while not (first.over or second.over):
                view = first.view()
                if view._data != second.view()._data:
                    return  # an opponent draws on something other than its own random stream
                codes = [table.ask(seat) for table in tables]
                yield view, codes, first.view_after(codes[0]) != first.view_after(codes[1])
                for table in tables:
                    if not table.take_turn(codes[0]):
                        table.take_turn(SAFE)
            if first.over != second.over:
                return


def _in_words(view: Any, codes: list[int]) -> list[str]:
    first, second = (_verb(view, code) for code in codes)
    if first != second:
        return [first, second]
    if isinstance(view, BettingView) and first in ("bets", "raises"):
        return [first, f"{first} {'more' if codes[1] >> KIND_BITS > codes[0] >> KIND_BITS else 'less'}"]
    return [first, f"{first} otherwise"]


def _verb(view: Any, code: int) -> str:
    name = kind_in_words(code).removesuffix(" to")
    if code == SAFE:
        return "faults"
    if not isinstance(view, BettingView):
        return f"chooses {name}"
    name = "call" if name == "raise" and not view.can_raise else name
    return f"{name if view.to_call else _UNOPPOSED.get(name, name)}s"


def _strengths(views: list[Any]) -> str:
    """Of nine in ten of them."""
    if not isinstance(views[0], BettingView):
        return ""
    if not views[0]._sees_strength:
        return "unseen cards"
    low, high = np.percentile([getattr(view, view._STRENGTH) for view in views], [5, 95])
    return f"{views[0]._STRENGTH} {low:.0f} to {high:.0f}"
