"""The most that one seat gains by leaving `brag-solved`'s strategy, at three to five seats.

python -m benchmarks.brag_deviations

For each sampled deal it follows every line of Bell's bidding, weighted by the others' chances, and adds up
what the seat wins at each ending, by its bucket. The best reply to one sample wins too much there, by fitting
its noise, and too little in another sample. So the two bracket the true gain, for a player who goes by
percentile.
"""

from typing import Any

import numba
import numpy as np

from arena.cards.brag import BragRanking, hand_index, rank_hands
from arena.locations import BUILT_IN_BOTS
from arena.solving.equilibria.solution import Solution

DEALS = 12_000_000
FILE = BUILT_IN_BOTS / "brag" / "_brag_solution" / "strategy.npz"


def tree_for(seats: int) -> tuple[Any, ...]:
    """Each node's first child (a drop; then a bid), seat, chances of a bid, chips paid and live seats."""
    with np.load(FILE) as saved:
        solution = Solution(saved["solutions"], saved["nodes"], saved["chances"])
    (record,) = solution.solutions[solution.solutions["seats"] == seats]
    numbers, firsts, paid, live = [record["root"]], [], [np.ones(seats)], [np.ones(seats, bool)]
    bids = []
    for place, number in enumerate(numbers):
        node = solution.nodes[number]
        firsts.append(len(numbers) if node["count"] else 0)
        bids.append(solution.chances_at(number)[1] if node["count"] else np.zeros(record["steps"]))
        if node["count"]:
            own = np.arange(seats) == node["seat"]
            numbers += [node["first"], node["first"] + 1]
            paid += [paid[place], paid[place] + own]
            live += [live[place] & ~own, live[place]]
    return np.array(firsts), solution.nodes["seat"][numbers], np.array(bids), np.array(paid), np.array(live)


@numba.njit  # type: ignore[untyped-decorator]
def endings(tree: tuple[Any, ...], ranked: Any, seat: int, seed: int) -> Any:
    firsts, movers, bids, paid, live = tree
    seats, deck, won = paid.shape[1], np.arange(52), np.zeros(bids.shape)
    values, buckets = np.zeros(seats, np.int64), np.zeros(seats, np.int64)
    nodes, reaches = np.zeros(200, np.int64), np.zeros(200)
    np.random.seed(seed)
    for _ in range(DEALS):
        for place in range(3 * seats):
            other = np.random.randint(place, 52)
            deck[place], deck[other] = deck[other], deck[place]
        for each in range(seats):
            hand = ranked[hand_index(deck[3 * each], deck[3 * each + 1], deck[3 * each + 2])]
            values[each], buckets[each] = hand.value, int(hand.percentile / 100 * bids.shape[1])
        nodes[0], reaches[0], count = 0, 1.0, 1
        while count:
            count -= 1
            node, reach = nodes[count], reaches[count]
            if not firsts[node]:
                best = equals = pot = 0
                for each in range(seats):
                    pot += int(paid[node, each])
                    if live[node, each]:
                        equals = 1 if values[each] > best else equals + (values[each] == best)
                        best = max(best, values[each])
                share = pot / equals if live[node, seat] and values[seat] == best else 0
                won[node, buckets[seat]] += reach * (share - paid[node, seat])
                continue
            bid = bids[node, buckets[movers[node]]]
            for child, chance in enumerate((1.0, 1.0) if movers[node] == seat else (1 - bid, bid)):
                if chance:
                    nodes[count], reaches[count], count = firsts[node] + child, reach * chance, count + 1
    return won * 100 / DEALS


def value(tree: tuple[Any, ...], won: Any, seat: int, bids: Any, choosing: bool = False) -> float:
    """When choosing, it first sets the seat's `bids` to the best."""
    firsts, movers, won = tree[0], tree[1], won.copy()
    for node in np.flatnonzero(firsts)[::-1]:
        dropping, bidding = won[firsts[node]], won[firsts[node] + 1]
        if movers[node] == seat and choosing:
            bids[node] = np.where(bidding == dropping, bids[node], bidding > dropping)
        won[node] = dropping + (bids[node] * (bidding - dropping) if movers[node] == seat else bidding)
    return float(won[0].sum())


def main(seats: int) -> None:
    tree, ranked, cells = tree_for(seats), rank_hands(BragRanking()), []
    for seat in range(seats):
        first, second = (endings(tree, ranked, seat, 2 * seat + sample) for sample in range(2))
        reply, own = tree[2].copy(), [value(tree, won, seat, tree[2]) for won in (first, second)]
        most = value(tree, first, seat, reply, choosing=True) - own[0]
        least = value(tree, second, seat, reply) - own[1]
        cells.append(f"{sum(own) / 2:+.1f}; {max(least, 0):.2f} to {most:.2f}")
    print(f"| {seats} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    for size in (3, 4, 5):
        main(size)
