"""Reads a probability as people write it."""

import re
from fractions import Fraction
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

_CHANCE = re.compile(r"(\d{0,9}\.?\d{1,20}(?:e-\d\d?)?)\s*(?:(%)|/\s*([1-9]\d{0,18}))?")


def read_chance(value: Any) -> Fraction:
    """Raises ValueError unless it is from 0 to 1."""
    match = _CHANCE.fullmatch(str(value).strip())
    if match and (chance := Fraction(match[1]) / (100 if match[2] else int(match[3] or 1))) <= 1:
        return chance
    raise ValueError(f"should be a chance from 0 to 1, such as 0.8, 80% or 9/11, not {value!r:.60}")


Share = Annotated[float, Field(gt=0), BeforeValidator(lambda value: float(read_chance(value)))]
"""A config's value above 0 and up to 1."""
