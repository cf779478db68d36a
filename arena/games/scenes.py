"""What a game tells a report: a table as it stands, and results that only this game has."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple


class Place(NamedTuple):
    """One seat, with its cards face up."""

    cards: str
    """As in 'As Kd'. A bar parts split hands."""
    note: str = ""
    """Its chips, its total, or whatever else an onlooker would want."""
    quality: float | None = None
    """Its hand's, in a game that has one."""
    out: bool = False
    """Whether it has left the hand."""


class Scene(NamedTuple):
    """The table at one moment, for the replay viewer."""

    places: list[Place]
    """One for each seat."""
    middle: str = ""
    """The board's cards, or the house's."""
    caption: str = ""
    """A line under the table, such as the pot."""
    before_payout: "Scene | None" = None
    """Once a hand is over, the table with the chips still in the pot, in a game that pays into stacks."""
    secrets: Sequence[str] = ()
    """For each seat, what only that seat is shown, to be added to its note."""


class Finding(NamedTuple):
    """A table that is stored with a run, and shown under its leaderboard."""

    name: str
    """For `run.table`."""
    title: str
    """Its heading."""
    rows: list[dict[str, Any]]
    """A dict for each row."""
    brief: bool = True
    """Whether it is short enough to print at the end of a run."""
    drawing: tuple[str, ...] = ()
    """For the report: two columns to plot, a line for each name; or ("grid",) for a coloured chart a name."""


class Ending(str):
    """A line of a hand's story that says how it ended."""


SHOWDOWN, RESULT = "Showdown: ", "Result: "
FACE_DOWN = "??"


def result_line(gains: Iterable[tuple[str, Any]], amount: Callable[[Any], str] = "{:+,}".format) -> str:
    """The last line of a hand's story, from each name's gain."""
    told = ", ".join(f"{name} {amount(gain)}" for name, gain in gains if gain)
    return Ending(RESULT + (told or "all square"))


def winners_first(names: Sequence[str], won: Sequence[Any]) -> list[tuple[str, Any]]:
    return sorted(zip(names, won, strict=False), key=lambda each: -each[1])
