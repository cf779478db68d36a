"""Docstrings and tables, as Markdown."""

import inspect
import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import griffe

from arena.locations import PACKAGE


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Empty if it has no rows."""
    lines = ["| " + " | ".join(map(_cell, row)) + " |" for row in rows]
    return "\n".join([f"| {' | '.join(headings)} |", "|---" * len(headings) + "|", *lines]) if lines else ""


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


def code(text: object) -> str:
    return f"`{text}`" if text != "" else ""


def paragraphs(docstring: str | None) -> str:
    return re.sub(r"(?<!\n)\n(?!\n)", " ", inspect.cleandoc(docstring or ""))


@cache
def source_of(module: str) -> Any:
    """Python keeps no attribute's docstring, so they are read from the source."""
    return _package()[module.removeprefix("arena.")]


@cache
def _package() -> Any:
    return griffe.load("arena", search_paths=[PACKAGE.parent])


def docstring_of(kind: type, name: str) -> str:
    """Of a class's member, or of the one that it overrides."""
    for base in kind.__mro__:
        if base.__module__.startswith("arena."):
            member = source_of(base.__module__)[base.__name__].members.get(name)
            if member and member.docstring:
                return paragraphs(member.docstring.value)
    return ""
