"""Phrases that say which rules were played, for the first line of a run's results."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from arena.cards.shuffling import Shuffling
from arena.errors import counted


def phrases(*parts: object) -> str:
    """Joins those that aren't empty or false."""
    return ", ".join(str(part) for part in parts if part)


def amounts(chips: Iterable[int] | None) -> str:
    return "/".join(f"{each:,}" for each in chips or ())


def bet_range(least: int | None, most: int | None) -> str:
    return f"bets of {least:,}" + (f" to {most:,}" if most and most != least else "")


def shuffle_in_words(shuffling: Shuffling) -> str:
    if shuffling.riffles is None:
        return ""
    return f"shuffled by {counted(shuffling.riffles, 'riffle')}" + ("" if shuffling.cut else " and no cut")


def keys_in_words(values: Mapping[str, Any]) -> Iterator[str]:
    """Each key that has a value, in whichever section it is."""
    for key, value in values.items():
        if isinstance(value, Mapping):
            yield from keys_in_words(value)
        elif value is not None:
            yield f"{key} {value}"
