"""The banker's table, as it is printed."""

from collections.abc import Callable

from arena.games.chemin_de_fer.layout import CASES, NATURAL, STOOD, VALUES

HEADINGS = ["total", *map(str, range(STOOD)), "none"]


def chart_rows(mark: Callable[[tuple[int, int]], str]) -> list[list[str]]:
    """A row for each total. With a natural the banker has no choice, and so stands."""
    return [
        [str(total), *(mark((total, shown)) if total < NATURAL else "-" for shown in range(CASES))]
        for total in range(VALUES)
    ]
