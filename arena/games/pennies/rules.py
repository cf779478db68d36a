"""The rules of matching pennies. The seats are asked in turn, and neither sees the other's pick."""

from arena.cards.streams import stream_at, uniform
from arena.compiling.kernel import Record, inlined, kernel
from arena.games.actions import ACCEPTED, ILLEGAL, SAFE
from arena.games.pennies.actions import PICKS_HEADS, PICKS_TAILS
from arena.games.pennies.layout import MATCHER, OTHER, REMEMBERED, STRETCH_ENDS
from arena.games.table import NOBODY


@kernel
def start_hand(table: Record, hand: int) -> int:
    view = table.spot
    if view.shown[MATCHER]:
        _remember_last_play(view)
    view.hand, view.dealt = hand, 1 << MATCHER | 1 << OTHER
    table.hidden_pick = 0
    for seat in (MATCHER, OTHER):
        view.shown[seat] = view.won[seat] = 0
    view.to_act = view.seat = MATCHER
    return 1


@kernel
def act(table: Record, action: int) -> int:
    view = table.spot
    pick = PICKS_HEADS if action == SAFE else action
    if pick != PICKS_HEADS and pick != PICKS_TAILS:
        return ILLEGAL
    if view.to_act == MATCHER:
        table.hidden_pick = pick
        view.to_act = view.seat = OTHER
    else:
        view.shown[MATCHER], view.shown[OTHER] = table.hidden_pick, pick
        _settle(table, MATCHER if pick == table.hidden_pick else OTHER)
    return ACCEPTED


@kernel
def show(table: Record, seat: int) -> int:
    table.spot.seat = seat
    return 0


@kernel
def redeal(table: Record, _: int) -> int:
    """There are no cards, so a pick that has been made is a toss."""
    if table.spot.to_act == OTHER:
        table.hidden_pick = PICKS_HEADS if uniform(stream_at(table.deck.key, 0, 0), 0) < 0.5 else PICKS_TAILS
    return 1


@inlined
def _settle(table: Record, winner: int) -> None:
    view = table.spot
    view.won[winner], view.won[1 - winner] = 1, -1
    view.to_act = NOBODY
    stretch = 0
    for end in STRETCH_ENDS:
        stretch += view.hand >= end
    table.wins[winner, stretch] += 1


@inlined
def _remember_last_play(view: Record) -> None:
    if view.remembered == REMEMBERED:
        view.remembered -= 1
        for place in range(REMEMBERED - 1):
            view.matcher_picks[place] = view.matcher_picks[place + 1]
            view.other_picks[place] = view.other_picks[place + 1]
    view.matcher_picks[view.remembered] = view.shown[MATCHER]
    view.other_picks[view.remembered] = view.shown[OTHER]
    view.remembered += 1
