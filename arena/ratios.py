"""The spread of a ratio of two totals, on which the intervals of edges and of winnings a hand rest."""

from typing import Any


def residual_squares(ratio: Any, top_squares: Any, products: Any, bottom_squares: Any) -> Any:
    """The sum over the samples of (top - ratio * bottom) squared, from running sums: numbers, or arrays."""
    squares = top_squares - 2 * ratio * products + ratio**2 * bottom_squares
    return (squares + abs(squares)) / 2  # rounding may leave it just below zero
