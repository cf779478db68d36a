"""Times equity and hands' values from Python beside eval7's: python -m benchmarks.equity"""

import timeit
from collections.abc import Callable

import eval7

from arena import equity, hand_value
from arena.cards.notation import parse_cards
from benchmarks.ratios import spread

TURNS, SAMPLES = 5, 10_000
WIDE, TIGHT = "22+, A2s+, K9s+, QTs+, JTs, T9s, A9o+, KJo+", "QQ+, AK"
Work = Callable[[], object]


def pairs_of_work(board_text: str) -> dict[str, tuple[Work, Work]]:
    """Ours and theirs, with cards and ranges read beforehand."""
    hand, board = parse_cards("Js Ts"), parse_cards(board_text)
    their_hand, their_board = ([eval7.Card(repr(card)) for card in cards] for cards in (hand, board))
    wide, tight = eval7.HandRange(WIDE), eval7.HandRange(TIGHT)
    if len(board) == 5:
        seven, their_seven = hand + board, their_hand + their_board
        return {
            "a hand against a range, exactly": (
                lambda: equity(hand, board, WIDE),
                lambda: eval7.py_hand_vs_range_exact(their_hand, wide, their_board),
            ),
            "the value of seven cards": (lambda: hand_value(seven), lambda: eval7.evaluate(their_seven)),
        }
    return {
        "a hand against a range, sampled": (
            lambda: equity(hand, board, WIDE, SAMPLES),
            lambda: eval7.py_hand_vs_range_monte_carlo(their_hand, wide, their_board, SAMPLES),
        ),
        "a range against a range, sampled": (
            lambda: equity(TIGHT, board, WIDE, SAMPLES),
            lambda: eval7.py_all_hands_vs_range(tight, wide, their_board, SAMPLES // len(tight)),
        ),
    }


def seconds(work: Work) -> float:
    work()
    count, total = timeit.Timer(work).autorange()
    return total / count


if __name__ == "__main__":
    for street, board in {"before the flop": "", "flop": "Qd 7s 2s", "river": "Qd 7s 2s 9h 4c"}.items():
        for name, (ours, theirs) in pairs_of_work(board).items():
            ratios = [seconds(theirs) / seconds(ours) for _ in range(TURNS)]
            print(
                f"{street}, {name}: {1e6 * seconds(ours):.1f} µs, {spread(ratios)} times as fast", flush=True
            )
