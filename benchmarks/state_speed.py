"""Times a State from Python beside OpenSpiel's: python -m benchmarks.state_speed"""

import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import pyspiel

import arena

TURNS, REPEATS = 5, 50_000
GAMES = {"kuhn": "kuhn_poker", "leduc": "leduc_poker"}


def microseconds(work: Callable[[], object], repeats: int = REPEATS) -> float:
    work()
    start = time.process_time()
    for _ in range(repeats):
        work()
    return (time.process_time() - start) / repeats * 1e6


def last_steps(game: str) -> tuple[Callable[[], object], Callable[[], object]]:
    """A copy, the call that ends the hand, and the winnings: ours, and OpenSpiel's."""
    ours, theirs = arena.deal(game, seed=1), pyspiel.load_game(GAMES[game]).new_initial_state()
    call = 1  # in OpenSpiel's Kuhn it is also a bet
    for _ in range(2 if game == "leduc" else 0):
        ours.play(arena.CALL)
    ours.play(arena.RAISE)
    for action in (0, 2, call, call, 4, 2) if game == "leduc" else (0, 2, call):
        theirs.apply_action(action)
    calling = arena.CALL

    def our_step() -> Any:
        twin = ours.copy()
        twin.play(calling)
        return twin.winnings

    def their_step() -> Any:
        twin = theirs.clone()
        twin.apply_action(call)
        return twin.returns()

    ended = ours.copy()
    ended.play(calling)
    assert ended.over and theirs.child(call).is_terminal()
    return our_step, their_step


def spot_with_new_cards(rng: random.Random) -> Any:
    cards = [repr(arena.Card(card)) for card in rng.sample(range(52), 5)]
    return arena.spot("holdem", " ".join(cards[:2]), "raise; call; bet", board=" ".join(cards[2:]))


def main() -> None:
    for game in GAMES:
        steps = last_steps(game)
        turns = [[microseconds(step) for step in steps] for _ in range(TURNS)]
        ours, theirs = map(statistics.median, zip(*turns, strict=True))
        ratio = statistics.median(one / other for one, other in turns)
        print(f"{game}: {ours:.2f} µs, against OpenSpiel's {theirs:.2f}: {ratio:.2f} times as long")
    rng, view = random.Random(1), arena.spot("holdem", "As Kd", "raise; call; bet")
    for name, work in ("spot", lambda: spot_with_new_cards(rng)), ("imagine", lambda: view.imagine(1)):
        median = statistics.median(microseconds(work, 2000) for _ in range(TURNS))
        print(f"{name}, on a hold'em flop: {median:.0f} µs")
    flop = arena.spot("holdem", "As Kd", "raise; call; bet")
    microseconds(flop.features, 200)  # after which they are compiled
    median = statistics.median(microseconds(flop.features, 5000) for _ in range(TURNS))
    print(f"features, on a hold'em flop: {median:.1f} µs")


if __name__ == "__main__":
    main()
