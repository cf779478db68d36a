"""A pattern recogniser for a bot of any game, plain or compiled.

It predicts the next of a series of symbols: an opponent's picks, say, or whether it raised. Many small
models each count what has followed the last few symbols, and each is believed as far as it has lately
been right. Half of them also see a cue, such as the bot's own move, to which the opponent may react.
"""

from typing import Any

from arena.compiling.kernel import Array, dual
from arena.players.declarations import MAX_SIZE, Memory

# The memory's axes are the series, how many of its last symbols a model looks at, what those were, and
# the symbol that followed. One more row, the last, holds the model's weight and its present context.
_PLAIN, _CUED = range(2)
_NOTES, _WEIGHT, _CONTEXT = -1, 0, 1

_PRIOR = 0.25
"""Is added to each count, so that one sighting is no certainty."""
_FADING = 0.95
"""What is left of a context's counts each time it comes round, so that a change of habit shows."""
_LEAST_WEIGHT = 0.001
"""Lets a model that has been wrong come back."""


class Patterns(Memory):
    """A pattern recogniser's memory, for symbols from 0 to `symbols` - 1, in patterns up to `depth` long.

    It keeps a model for each length from 0 to `depth`, which counts what has followed each run of that
    many symbols, and as many again over the symbols and cues interleaved. A prediction is the models'
    average, each weighted by the chance that it gave to what really came. Old counts fade, so it follows a
    change of habit. Its size grows as `symbols` to the power of `depth`, and over a million numbers is
    refused.
    """

    def __init__(self, symbols: int = 2, depth: int = 5) -> None:
        if not (type(symbols) is type(depth) is int and symbols >= 2 and depth >= 1):
            raise ValueError(
                f"patterns need 2 or more symbols and a depth of 1 or more, not {symbols!r} and {depth!r}"
            )
        if depth > MAX_SIZE.bit_length() or 2 * (depth + 1) * (symbols**depth + 1) * symbols > MAX_SIZE:
            raise ValueError(
                f"{symbols} symbols make too many patterns at a depth of {depth}; lower the depth"
            )
        super().__init__(0.0, size=(2, depth + 1, symbols**depth + 1, symbols))


@dual
def predict_symbol(patterns: Array, symbol: int) -> float:
    """The chance, from 0 to 1, that the next symbol is this one."""
    symbol = _checked(patterns, symbol)
    chance = weights = 0.0
    for series in (_PLAIN, _CUED):
        for length in range(patterns.shape[1]):
            model = patterns[series, length]
            weight = model[_NOTES, _WEIGHT] + _LEAST_WEIGHT
            chance += weight * _chance(model, symbol)
            weights += weight
    return float(chance / weights)


@dual
def observe_symbol(patterns: Array, symbol: int, cue: int = 0) -> None:
    """Notes the symbol that came. The cue is another symbol, known by now, on which the next may depend."""
    seen, prompt, symbols = _checked(patterns, symbol), _checked(patterns, cue), patterns.shape[3]
    weights = 0.0
    for series in (_PLAIN, _CUED):
        for length in range(patterns.shape[1]):
            model = patterns[series, length]
            model[_NOTES, _WEIGHT] = (model[_NOTES, _WEIGHT] + _LEAST_WEIGHT) * _chance(model, seen)
            weights += model[_NOTES, _WEIGHT]
            context = int(model[_NOTES, _CONTEXT])
            for each in range(symbols):
                model[context, each] *= _FADING
            model[context, seen] += 1
            context = context * symbols + seen
            if series == _CUED:
                context = context * symbols + prompt
            model[_NOTES, _CONTEXT] = context % symbols**length
    for series in (_PLAIN, _CUED):
        for length in range(patterns.shape[1]):
            patterns[series, length, _NOTES, _WEIGHT] /= weights


@dual
def _chance(model: Array, symbol: int) -> float:
    context, total = int(model[_NOTES, _CONTEXT]), 0.0
    for each in range(model.shape[1]):
        total += model[context, each] + _PRIOR
    return (model[context, symbol] + _PRIOR) / total


@dual
def _checked(patterns: Array, symbol: Any) -> int:
    if not 0 <= symbol < patterns.shape[3]:
        raise ValueError("a symbol or a cue must be from 0 to one less than the Patterns' symbols")
    return int(symbol)
