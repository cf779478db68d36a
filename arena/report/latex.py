"""Draws tables as LaTeX, for the booktabs package. Users' text stays text."""

import re
from collections.abc import Iterable

from arena.report.tables import Part, TextTable

_SIGNS = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    # Braces keep these from being read as an option of the line break before them, or from joining up.
    | {sign: f"{{{sign}}}" for sign in "[]*-`"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "±": r"$\pm$", "µ": r"$\mu$", "\n": " "}
)
_NEGATIVE = re.compile(r"-(?=[\d,.]+%?( |$))")


def as_latex(parts: Iterable[Part]) -> str:
    """Titles and lines of text become comments, so that each table can go into a float of the writer's."""
    return "\n\n".join(_comment(part) if isinstance(part, str) else _table(part) for part in parts) + "\n"


def _table(table: TextTable) -> str:
    columns = "".join("l" if index in table.left_aligned else "r" for index in range(len(table.headings)))
    head, *body = (" & ".join(map(_cell, row)) + r" \\" for row in [table.headings, *table.rows])
    lines = [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", head, r"\midrule", *body, r"\bottomrule"]
    return "\n".join(filter(None, [_comment(table.title), *lines, r"\end{tabular}"]))


def _cell(text: str) -> str:
    if _NEGATIVE.match(text):
        return "$-$" + text[1:].translate(_SIGNS)
    return text.translate(_SIGNS)


def _comment(text: str) -> str:
    return "\n".join(f"% {line}" for line in text.splitlines())
