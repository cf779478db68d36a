"""What a bot declares in its class: genes that evolve, settings that don't, and memory."""

import math
import re
from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any, Literal, cast

import numpy as np

from arena.config.section import match_word
from arena.errors import suggestion

GeneKind = Literal["real", "integer", "flag", "choice"]
MAX_SIZE = 1_000_000


class Declaration:
    """The base of Gene, Setting and Memory."""

    name = ""
    default: Any

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, bot: object, owner: type | None = None) -> Any:
        return self if bot is None else self.default


class Gene(Declaration):
    """A real number from `low` to `high` that evolution may change; with `size`, a sequence of them.

    Its default is the middle of its range unless one is given.
    """

    kind: GeneKind = "real"
    options: tuple[Any, ...] = ()

    def __init__(self, low: float, high: float, default: Any = None, *, size: int | None = None) -> None:
        if not (_is_number(low) and _is_number(high) and low < high):
            raise ValueError(f"a gene needs two numbers, the lower first, not {low!r} and {high!r}")
        if size is not None and not (isinstance(size, Integral) and 1 <= size <= MAX_SIZE):
            raise ValueError(f"a gene's size must be a whole number from 1 to {MAX_SIZE:,}, not {size!r}")
        self.low, self.high, self.size = low, high, size
        self.default = self.check(self._value_at(0.5) if default is None else default)

    @classmethod
    def integer(cls, low: int, high: int, default: Any = None, *, size: int | None = None) -> "Gene":
        """A whole number from `low` to `high`, both included."""
        if not (isinstance(low, Integral) and isinstance(high, Integral)):
            raise ValueError(f"an integer gene needs whole bounds, not {low!r} and {high!r}")
        return cls._of_kind("integer", (), low, high, default, size)

    @classmethod
    def flag(cls, default: Any = False, *, size: int | None = None) -> "Gene":
        """True or False."""
        return cls._of_kind("flag", (False, True), 0, 1, default, size)

    @classmethod
    def choice(cls, options: Sequence[Any], default: Any = None, *, size: int | None = None) -> "Gene":
        """One of a list of words, or of numbers; by default the first."""
        alike = all(isinstance(each, str) for each in options) or all(map(_is_number, options))
        if isinstance(options, str) or not alike or len(set(options)) < max(len(options), 2):
            raise ValueError(f"a choice needs a list of different words, or of numbers, not {options!r}")
        if any(isinstance(each, float) for each in options):
            options = [float(each) for each in options]
        first = options[0] if default is None else default
        return cls._of_kind("choice", tuple(options), 0, len(options) - 1, first, size)

    @classmethod
    def _of_kind(
        cls, kind: GeneKind, options: tuple[Any, ...], low: float, high: float, default: Any, size: int | None
    ) -> "Gene":
        gene = cls.__new__(cls)
        gene.kind, gene.options = kind, options
        Gene.__init__(gene, low, high, default, size=size)
        return gene

    def check(self, value: Any) -> Any:
        """The value as a bot gets it. One value stands for a whole sequence of it."""
        if self.size is None:
            return self._check_one(value)
        values = list(value) if isinstance(value, list | tuple | np.ndarray) else [value] * self.size
        if len(values) != self.size:
            raise ValueError(f"needs {self.size} values, not {len(values)}")
        return tuple(map(self._check_one, values))

    def _check_one(self, value: Any) -> Any:
        if self.kind == "flag":
            return _check_flag(value)
        if self.kind == "choice":
            words = [str(option) for option in self.options]
            if isinstance(value, str | Real) and value in self.options:
                return self.options[self.options.index(value)]
            if word := match_word(value, words):
                return self.options[words.index(word)]
            raise ValueError(f"{value!r} is not one of its options. {suggestion(value, words)}")
        number = _check_whole(value) if self.kind == "integer" else _check_real(value)
        if not self.low <= number <= self.high:
            raise ValueError(f"{value} is outside its range of {self.low} to {self.high}")
        return number

    def to_fractions(self, value: Any) -> list[float]:
        """Where each of its values lies in the range, from 0 to 1: the form in which genes are bred."""
        values = [value] if self.size is None else value
        if self.kind == "real":
            return [(each - self.low) / (self.high - self.low) for each in values]
        steps = [self.options.index(each) if self.options else each - self.low for each in values]
        return [(step + 0.5) / (self.high - self.low + 1) for step in steps]

    def from_fractions(self, fractions: Sequence[float]) -> Any:
        return self._value_at(fractions[0]) if self.size is None else tuple(map(self._value_at, fractions))

    def number_at(self, fraction: float) -> float:
        """The value there, or its index if it is a word."""
        value = self._value_at(fraction)
        return self.options.index(value) if isinstance(value, str) else float(value)

    def _value_at(self, fraction: float) -> Any:
        span = self.high - self.low
        if self.kind == "real":
            # Rounded, so that a value such as 55 comes back from its fraction as it was written.
            return float(min(max(float(f"{self.low + fraction * span:.12g}"), self.low), self.high))
        step = int(min(max(fraction * (span + 1), 0), span))
        return self.options[step] if self.options else int(self.low) + step


class Setting(Declaration):
    """An option that a config may set and evolution leaves alone. It keeps its default's type.

    `options` limits it to a list of words, or of numbers.
    """

    def __init__(self, default: Any, *, options: Sequence[Any] | None = None) -> None:
        self._choice = None if options is None else Gene.choice(options, default)
        self.options = self._choice and self._choice.options
        self.default = self._choice.default if self._choice else _frozen(default)

    def check(self, value: Any) -> Any:
        if self._choice:
            return self._choice.check(value)
        if isinstance(self.default, bool):
            return _check_flag(value)
        if isinstance(self.default, int):
            return _check_whole(value)
        if isinstance(self.default, float):
            return _check_real(value)
        if isinstance(self.default, str) and not isinstance(value, str):
            raise ValueError(f"should be text, not {value!r}")
        if isinstance(self.default, tuple):
            if not isinstance(value, list | tuple):
                raise ValueError(f"should be a list, not {value!r}")
            if len({type(each) for each in self.default}) == 1:
                return tuple(map(Setting(self.default[0]).check, value))
        return _frozen(value)


class Memory(Declaration):
    """State that lasts a sitting, and that a compiled bot may change.

    It starts as `initial`, whose type (int, float or bool) it keeps. With `size`, a number or a shape,
    it is a NumPy array of them.
    """

    def __init__(self, initial: float | type = 0, *, size: int | tuple[int, ...] | None = None) -> None:
        self.default = initial() if isinstance(initial, type) else initial
        if type(self.default) not in (int, float, bool):
            raise ValueError(
                f"a memory holds an int, a float or a bool, not {initial!r}; use size= for an array"
            )
        self.type = type(self.default)
        self.shape = () if size is None else (size,) if isinstance(size, int) else tuple(size)
        if min(self.shape, default=1) < 1 or math.prod(self.shape) > MAX_SIZE:
            raise ValueError(f"a memory holds 1 to {MAX_SIZE:,} values, so its size can't be {size!r}")

    def __get__(self, bot: object, owner: type | None = None) -> Any:
        if bot is None:
            return self
        try:
            return bot.__dict__[self.name]
        except KeyError:
            initial = np.full(self.shape, self.default) if self.shape else self.default
            return bot.__dict__.setdefault(self.name, initial)

    def __set__(self, bot: object, value: Any) -> None:
        if self.shape:
            self.__get__(bot)[...] = value
        else:
            bot.__dict__[self.name] = self.type(value)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and abs(cast(float, value)) < 2**63


def _unquoted(value: Any) -> Any:
    """A number in quotes is that number, as it is for a config's other keys."""
    if isinstance(value, str) and re.fullmatch(r"[-+]?\d{1,15}(\.\d{1,20})?", value.strip()):
        return float(value)
    return value


def _check_real(value: Any) -> float:
    value = _unquoted(value)
    if not _is_number(value):
        raise ValueError(f"should be a number, not {value!r}")
    return float(value)


def _check_whole(value: Any) -> int:
    value = _unquoted(value)
    if not _is_number(value) or value != int(value):
        raise ValueError(f"should be a whole number, not {value!r}")
    return int(value)


def _check_flag(value: Any) -> bool:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if word := match_word(value, ("true", "yes", "on", "1", "false", "no", "off", "0")):
        return word in ("true", "yes", "on", "1")
    raise ValueError(f"should be true or false, not {value!r}")


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value
