"""The base of every part of a config, and the kinds of value that parts share."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from arena.config.read_only import ReadOnlyDict, ReadOnlyList, refuse_change
from arena.errors import suggestion

MAX_CHIPS = 10**10
_GROUPED_DIGITS = re.compile(r"\d{1,3}(,\d{3})+")


class Section(BaseModel):
    """A part of a config, whose fields are its keys. Any other key is refused.

    Its validators may fill in defaults, which pydantic's own `frozen` would forbid, so it is frozen later.
    """

    __slots__ = ("_is_frozen",)  # a slot, so that copies and comparisons leave it out
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, validate_default=True, defer_build=True)
    hints: ClassVar[dict[str, str]] = {}
    """What to say about certain keys that don't belong here."""

    @model_validator(mode="before")
    @classmethod
    def _allow_empty(cls, data: Any) -> Any:
        """A heading with nothing under it means the defaults."""
        return {} if data is None else data

    def doubts(self) -> dict[str, str]:
        """By key, a warning for each value that is allowed but is probably a slip."""
        return {}

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in type(self).model_fields or not hasattr(self, "_is_frozen"):
            super().__setattr__(name, value)
        elif value != getattr(self, name):  # validators run again when it is put into another section
            refuse_change()


def frozen(value: Any) -> Any:
    """Makes a section read-only, with all that it holds. Of a list or a dict, returns a read-only copy."""
    if isinstance(value, Section):
        vars(value).update({name: frozen(item) for name, item in value if name in type(value).model_fields})
        object.__setattr__(value, "_is_frozen", True)
    if type(value) is dict:
        return ReadOnlyDict({key: frozen(item) for key, item in value.items()})
    return ReadOnlyList(map(frozen, value)) if type(value) is list else value


class KeyProblem(ValueError):
    """Raised by a section's own checks, to point at one of its keys."""

    def __init__(self, key: str, message: str) -> None:
        super().__init__(message)
        self.key = key


def plain_word(text: str) -> str:
    """A name as people write it (Hold'em, No Limit), reduced to what tells it from other names."""
    return re.sub(r"[\s_'\u2019-]", "", text).lower()


def match_word(text: object, words: Iterable[str]) -> str | None:
    return next((word for word in words if plain_word(word) == plain_word(str(text))), None)


def one_of(*words: str) -> BeforeValidator:
    """Annotates a string that must be one of these words, however it is spaced or capitalised."""

    def choose(value: Any) -> str:
        if word := match_word(value, words):
            return word
        raise ValueError(f"{value!r} isn't known. {suggestion(value, words)}")

    return BeforeValidator(choose)


def _whole_number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("should be a number, not yes or no")
    return value.replace(",", "") if isinstance(value, str) and _GROUPED_DIGITS.fullmatch(value) else value


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


Whole = Annotated[int, BeforeValidator(_whole_number)]
Count = Annotated[Whole, Field(ge=1, le=10**13)]
Chips = Annotated[Whole, Field(ge=0, le=MAX_CHIPS)]
PositiveChips = Annotated[Whole, Field(ge=1, le=MAX_CHIPS)]
ONE_OR_MORE = BeforeValidator(_listed)
"""Annotates a list that may be given as its one item."""
