"""What a bot declares in its class: genes that evolve, settings that don't, and memory."""

import math
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from numbers import Integral, Real
from typing import Any, Literal, cast

import numpy as np

from arena.compiling.kernel import Array
from arena.config.section import match_word
from arena.errors import suggestion
from arena.players.gene_arrays import MAX_VALUES, as_array, as_plain, is_packed, read_array

GeneKind = Literal["real", "integer", "flag", "choice"]
Size = int | tuple[int, ...] | None
GeneSize = Size | tuple[str, ...]
MAX_SIZE = 1_000_000
_ARRAY_DIGITS = 7
_TYPES: dict[str, type] = {"real": float, "integer": int, "flag": bool}


class Declaration:
    """The base of Gene, Setting and Memory."""

    name = ""
    default: Any

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, bot: object, owner: type | None = None) -> Any:
        return self if bot is None else self.default

    def for_bot(self, value: Any) -> Any:
        """A checked value, as a bot gets it."""
        return value


class Gene(Declaration):
    """A real number from `low` to `high` that evolution may change; with `size`, a sequence of them.

    A `size` such as (16, 8) makes it a NumPy array of that shape, and one such as ("flop", "turn") names its
    values for a report. Its default is the middle of its range unless one is given.
    """

    kind: GeneKind = "real"
    options: tuple[Any, ...] = ()

    def __init__(self, low: float, high: float, default: Any = None, *, size: GeneSize = None) -> None:
        if not (_is_number(low) and _is_number(high) and low < high):
            raise ValueError(f"a gene needs two numbers, the lower first, not {low!r} and {high!r}")
        self.low, self.high = low, high
        is_named = isinstance(size, tuple | list) and all(isinstance(each, str) for each in size)
        self.labels: tuple[Any, ...] = tuple(cast(Any, size)) if is_named else ()
        self.size, self.shape = _size_and_shape(len(self.labels) or cast(Size, size))
        if self.shape and self.kind == "choice":
            raise ValueError("a choice can't have a shape. Give its size as one number, or use Gene.integer")
        self.default = self.check(self._value_at(0.5) if default is None else default)

    def __get__(self, bot: object, owner: type | None = None) -> Any:
        if bot is not None and self.shape:
            return bot.__dict__.setdefault(self.name, self.for_bot(self.default))
        return super().__get__(bot, owner)

    @classmethod
    def integer(cls, low: int, high: int, default: Any = None, *, size: GeneSize = None) -> "Gene":
        """A whole number from `low` to `high`, both included."""
        if not (isinstance(low, Integral) and isinstance(high, Integral)):
            raise ValueError(f"an integer gene needs whole bounds, not {low!r} and {high!r}")
        return cls._of_kind("integer", (), low, high, default, size)

    @classmethod
    def flag(cls, default: Any = False, *, size: GeneSize = None) -> "Gene":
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
        cls, kind: GeneKind, options: tuple[Any, ...], low: float, high: float, default: Any, size: GeneSize
    ) -> "Gene":
        gene = cls.__new__(cls)
        gene.kind, gene.options = kind, options
        Gene.__init__(gene, low, high, default, size=size)
        return gene

    def check(self, value: Any) -> Any:
        """The value as plain data. One value stands for a whole sequence of it."""
        if self.size is None:
            return self._check_one(value)
        if self.shape:
            is_whole = is_packed(value) or isinstance(value, list | tuple | np.ndarray)
            return self._check_array(value) if is_whole else self._check_one(value)
        values = list(value) if isinstance(value, list | tuple | np.ndarray) else [value] * self.size
        if len(values) != self.size:
            raise ValueError(f"needs {self.size} values, not {len(values)}")
        return tuple(map(self._check_one, values))

    def for_bot(self, value: Any) -> Any:
        return as_array(value, self.shape, _TYPES[self.kind]) if self.shape else value

    def _check_array(self, value: Any) -> Any:
        array = read_array(value, self.shape)
        is_right = (
            (array >= self.low) & (array <= self.high) & (self.kind == "real" or array == array.round())
        )
        for place in np.argwhere(~is_right)[:1].tolist():
            kind = "a number" if self.kind == "real" else "a whole number"
            raise ValueError(f"{array[*place]} at {place} should be {kind} from {self.low} to {self.high}")
        return as_plain(array.astype(_TYPES[self.kind]))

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
        if self.shape:
            values = self.for_bot(value).ravel().tolist()
        if self.kind == "real":
            return [(each - self.low) / (self.high - self.low) for each in values]
        steps = [self.options.index(each) if self.options else each - self.low for each in values]
        return [(step + 0.5) / (self.high - self.low + 1) for step in steps]

    def from_fractions(self, fractions: Sequence[float]) -> Any:
        if self.shape:
            return as_plain(self._array_at(np.reshape(fractions, self.shape)))
        return self._value_at(fractions[0]) if self.size is None else tuple(map(self._value_at, fractions))

    def number_at(self, fraction: float) -> float:
        """The value there, or its index if it is a word."""
        value = self._value_at(fraction)
        return self.options.index(value) if isinstance(value, str) else float(value)

    def _array_at(self, fractions: Array) -> Array:
        span = self.high - self.low
        if self.kind == "real":
            decimals = _ARRAY_DIGITS - math.ceil(math.log10(span))
            return (self.low + fractions * span).round(decimals).clip(self.low, self.high)
        return (self.low + (fractions * (span + 1)).clip(0, span).astype(int)).astype(_TYPES[self.kind])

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

    _filled_by = ""
    """A function that has to be called in `hand_over`, or it stays empty."""

    def __init__(self, initial: float | type = 0, *, size: Size = None) -> None:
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


class SharedArray(Declaration):
    """A large array, which is loaded when first needed. Compiled code reads it in place, by its address."""

    def __init__(self, load: Callable[[], Array], dtype: Any, dimensions: int = 1) -> None:
        self._load, self.dtype, self.dimensions = load, np.dtype(dtype), dimensions

    @cached_property
    def default(self) -> Array:
        array = np.ascontiguousarray(self._load(), self.dtype)
        if array.ndim != self.dimensions:
            raise ValueError(f"{self.name} should have {self.dimensions} dimensions, not {array.ndim}")
        return array


def _size_and_shape(size: Any) -> tuple[int | None, tuple[int, ...]]:
    """The number of a gene's values, and their shape if they are an array."""
    if not isinstance(size, tuple | list):
        if size is not None and not (isinstance(size, Integral) and 1 <= int(size) <= MAX_SIZE):
            raise ValueError(f"a gene's size must be a whole number from 1 to {MAX_SIZE:,}, not {size!r}")
        return None if size is None else int(size), ()
    if not (1 <= len(size) <= 8 and all(isinstance(each, Integral) and int(each) >= 1 for each in size)):
        raise ValueError(f"a gene's shape must be one to eight whole numbers above 0, not {size!r:.60}")
    shape = tuple(map(int, size))
    if (count := math.prod(shape)) > MAX_VALUES:
        raise ValueError(f"a gene with a shape holds up to {MAX_VALUES:,} values, and {shape} is {count:,}")
    return count, shape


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
