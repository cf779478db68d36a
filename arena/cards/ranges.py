"""Ranges of hold'em hands as people type them, such as 'QQ+, AKs, A5s-A2s:0.5'."""

import re
from functools import lru_cache
from itertools import product
from math import comb

import numpy as np

from arena.cards.masks import RANK_COUNT, SUIT_COUNT, mask_of
from arena.cards.notation import DECK_SIZE, RANKS, parse_cards
from arena.compiling.kernel import Array, layout
from arena.errors import ArenaError

_HANDS = comb(DECK_SIZE, 2)
RANGE = layout(("size", "i8"), ("hands", "i8", _HANDS), ("weights", "f8", _HANDS))
"""Hands are masks, and the largest weight is 1."""

_KEPT = 256
_KIND = r"[2-9tjqka]{2}[so]?"
_KINDS = re.compile(rf"({_KIND})(?:(\+)|-({_KIND}))?")
_WORD = re.compile(r"[^\s,;]+")
_GROUP = re.compile(r"\[(\d+(?:\.\d+)?)\]([^\[\]]*)\[/\1\]")
"""Hands with a weight in percent, as Flopzilla writes them."""
_ANY = ("random", "any")
_HELP = "Write hands as in QQ+, 99-66, AKs, AQo+, A5s-A2s, AhKh or random, and a weight as in KQs:0.5."


@lru_cache(_KEPT)
def is_range(text: str) -> bool:
    """As against one hand's cards."""
    words = [word.replace("10", "t") for word in _words(text.lower())]
    return any(":" in word or "%" in word or word in _ANY or _KINDS.fullmatch(word) for word in words) or (
        len(words) > 1 and all(len(word) == len("AsKs") for word in words)
    )


@lru_cache(_KEPT)
def ranges_of(texts: tuple[str, ...]) -> Array:
    """A RANGE for each."""
    ranges = np.zeros(len(texts), RANGE)
    for parsed, weights in zip(ranges, map(_weights, texts), strict=True):
        parsed["size"] = size = len(weights)
        parsed["hands"][:size] = list(weights)
        parsed["weights"][:size] = np.array(list(weights.values())) / max(weights.values())
    ranges.flags.writeable = False
    return ranges


def _weights(text: str) -> dict[int, float]:
    """By hand. Where one is named twice, its last weight holds."""
    weights: dict[int, float] = {}
    for item, weight in map(_weighted, _words(text)):
        weights |= dict.fromkeys(_hands(item), weight)
    if not any(weights.values()):
        raise ArenaError(f"The range {text[:40]!r} holds no hand. {_HELP}")
    return {hand: weight for hand, weight in sorted(weights.items()) if weight}


def _words(text: str) -> list[str]:
    # KK:0,22 may be a weight with a decimal comma. In KK:0,22:1 the 22 has a weight, and so is a hand.
    slip = re.search(r"\w*:\s*0,\d+(?![\w+-]|\s*:)|\w+\s+\+\s+\w+", text)
    if slip:
        raise ArenaError(
            f"{slip[0]!r} is ambiguous. Write a weight as in 0.5, a hand left out as in KK:0, 22 (with the "
            "space), and a plus as in JJ+, AK."
        )
    closed_up = re.sub(r"\s*([-:])\s*|\s+(?=\+)", r"\1", text.replace("\N{EN DASH}", "-"))
    ungrouped = _GROUP.sub(_with_weights, closed_up)
    mark = re.search(r"\[/?[\d.,]+\]", ungrouped)
    if mark:
        raise ArenaError(f"{mark[0]} has no match. Give hands a weight in percent as in [50]KK,AKs[/50].")
    return _WORD.findall(ungrouped)


def _with_weights(group: re.Match[str]) -> str:
    return "".join(f" {word}:{group[1]}% " for word in _WORD.findall(group[2]))


def _weighted(word: str) -> tuple[str, float]:
    item, colon, weight = word.partition(":")
    if not colon:
        return item, 1
    match = re.fullmatch(r"(\d*\.?\d+)(%?)", weight)
    if match and (share := float(match[1]) / (100 if match[2] else 1)) <= 1:
        return item, share
    raise ArenaError(f"The weight in {word[:40]!r} should be from 0 to 1, as in KQs:0.5, or as in KQs:50%.")


def _hands(item: str) -> list[int]:
    word = item.lower().replace("10", "t")
    if word in _ANY:
        return [hand for high in range(RANK_COUNT) for low in range(high + 1) for hand in _of_kind(high, low)]
    if match := _KINDS.fullmatch(word):
        return [hand for kind in _kinds(item, *match.groups()) for hand in _of_kind(*kind)]
    try:
        first, second = parse_cards(item)
    except (ArenaError, ValueError):
        raise ArenaError(f"Can't read {item[:40]!r} as two cards or as part of a range. {_HELP}") from None
    return [mask_of((first, second))]


def _kinds(item: str, first: str, plus: str | None, last: str | None) -> list[tuple[int, int, str]]:
    """Each is a high rank, a low one, and 's', 'o' or neither. A plus raises a pair, or else the kicker."""
    high, low, suits = _kind(item, first)
    if plus:
        end = (RANK_COUNT - 1, RANK_COUNT - 1, suits) if high == low else (high, high - 1, suits)
    else:
        end = _kind(item, last or first)
    lows = range(min(low, end[1]), max(low, end[1]) + 1)
    if suits == end[2] and high - low == end[0] - end[1]:
        return [(each + high - low, each, suits) for each in lows]
    if suits == end[2] and high == end[0] and high not in lows:
        return [(high, each, suits) for each in lows]
    raise ArenaError(f"The ends of {item!r} don't match. They should be as in 99-66, A5s-A2s or T9s-65s.")


def _kind(item: str, word: str) -> tuple[int, int, str]:
    low, high = sorted(RANKS.index(rank) for rank in word[:2].upper())
    if high == low and word[2:]:
        raise ArenaError(f"A pair is neither suited nor offsuit, so {item!r} isn't a range.")
    return high, low, word[2:]


def _of_kind(high: int, low: int, suits: str = "") -> set[int]:
    return {
        mask_of((SUIT_COUNT * high + first, SUIT_COUNT * low + second))
        for first, second in product(range(SUIT_COUNT), repeat=2)
        if (high, first) != (low, second) and suits != ("o" if first == second else "s")
    }
