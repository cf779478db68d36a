"""The sums behind the brag players of A. G. Bell's Games Playing with Computers."""

from arena import BragView, compiled


@compiled
def bound(view: BragView, players: int) -> float:
    """What a hand must be worth to stay: more with more players, and less the later the bidding opens."""
    return 1 - 1 / (players + 1 - view.first_bidder)


@compiled
def odds(view: BragView) -> float:
    """What there is to win for each chip at risk: one's own once this bid is paid, and those who dropped."""
    risk = view.paid[view.seat] + view.to_call
    dropped = 0
    for seat in range(view.seats):
        if view.folded[seat]:
            dropped += view.paid[seat]
    return (risk + dropped) / risk


@compiled
def stays_by_position(view: BragView) -> bool:
    return view.percentile / 100 >= bound(view, view.round_players)


@compiled
def stays_by_pot_odds(view: BragView) -> bool:
    return view.percentile / 100 * odds(view) >= bound(view, view.round_players)


@compiled
def stays_by_rounds(view: BragView) -> bool:
    return view.percentile / 100 * odds(view) >= bound(view, view.round_players * view.round)
