"""Solves Leduc beside OpenSpiel's C++ CFR+, each on one core: python -m benchmarks.leduc_cfr"""

import statistics
import time

import pyspiel

from arena.games.registry import find_game
from arena.games.ruleset import find_ruleset
from arena.runs.training import NO_THREADS
from arena.solving.small.finding import small_game
from arena.solving.small.sequence_form import DiscountedCfr

GOAL, TURNS = 0.001, 3
"""In antes a hand."""


def ours() -> tuple[float, int]:
    """Its time includes listing the game, and measuring after every ten iterations."""
    start, steps, iterations = time.process_time(), 0, 0
    solver = DiscountedCfr(small_game(find_ruleset(find_game("leduc"), 2, {})))
    while not steps or solver.measure(steps, iterations) > GOAL:
        steps += 1
        iterations += solver.step(steps, NO_THREADS)
    return time.process_time() - start, iterations


def theirs() -> tuple[float, int]:
    """Its time leaves the measuring out."""
    game, seconds, iterations = pyspiel.load_game("leduc_poker"), 0.0, 0
    solver = pyspiel.CFRPlusSolver(game)
    while not iterations or pyspiel.exploitability(game, solver.average_policy()) > GOAL:
        start = time.process_time()
        for _ in range(10):
            solver.evaluate_and_update_policy()
        seconds, iterations = seconds + time.process_time() - start, iterations + 10
    return seconds, iterations


def main() -> None:
    ours()  # compiles
    ratios = []
    for _ in range(TURNS):
        (own, own_iterations), (other, iterations) = ours(), theirs()
        print(f"Arena: {own:.3f} s, {own_iterations} iterations. OpenSpiel: {other:.2f} s, {iterations}.")
        ratios.append(other / own)
    print(f"{statistics.median(ratios):.0f} times as fast ({min(ratios):.0f} to {max(ratios):.0f})")


if __name__ == "__main__":
    main()
