"""Reads from a function's bytecode what it does with each name."""

import dis
from collections.abc import Iterator
from types import CodeType
from typing import NamedTuple

_STORES = ("STORE_ATTR", "STORE_GLOBAL", "STORE_DEREF", "STORE_SUBSCR", "STORE_SLICE")
_ADDING = {"append", "add", "extend", "update"}
_CHANGING = _ADDING | {
    *("clear", "discard", "fill", "insert", "pop", "popitem"),
    *("put", "remove", "reverse", "setdefault", "sort"),
}


class Use(NamedTuple):
    """One mention of a variable or an attribute."""

    name: str
    line: int
    is_attribute: bool
    starts_at_a_global: bool
    """As both names do in `helper.TABLE`."""
    changes: bool
    """It, or something that it holds."""
    reads: bool
    """False for `calls += 1`, `usage["tokens"] += 10` and `log.append(x)`, which tell the code nothing."""
    assigns: bool
    replaces: bool
    """It assigns by `=` or `del`, and not by `+=` or the like."""
    calls_a_method: bool
    """One such as `append`, which only adds if it is a built-in container's."""


def uses_in(code: CodeType) -> Iterator[Use]:
    """The steps of a target such as `self.need[0]` all start at the same place in the source."""
    chains: dict[tuple[int, int], list[dis.Instruction]] = {}
    for step in dis.get_instructions(code):
        line, _, column, _ = step.positions or dis.Positions()
        if step.opname != "EXTENDED_ARG":
            place = line or code.co_firstlineno, -step.offset if column is None else column
            chains.setdefault(place, []).append(step)
    for (line, _), steps in chains.items():
        for number, step in enumerate(steps):
            if step.opcode in dis.hasname or step.opname.endswith("DEREF"):
                yield _use(steps, number, line)


def _use(steps: list[dis.Instruction], number: int, line: int) -> Use:
    step, later = steps[number], steps[number + 1 :]
    is_stored = step.opname.startswith(("STORE", "DELETE"))
    is_in_place = any(each.opname == "BINARY_OP" and each.argrepr.endswith("=") for each in steps)
    end = _end_of_adding(later) if step.opname.startswith("LOAD") else None
    return Use(
        step.argval,
        line,
        is_attribute=step.opname.endswith(("ATTR", "METHOD")),
        starts_at_a_global=steps[0].opname == "LOAD_GLOBAL",
        changes=is_stored or any(map(_is_a_change, later)),
        reads=not (is_stored or end),
        assigns=is_stored,
        replaces=is_stored and not is_in_place,
        calls_a_method=end is not None and end.opname not in _STORES,
    )


def _end_of_adding(later: list[dis.Instruction]) -> dis.Instruction | None:
    """The store or the method that these steps lead to, unless they call something on the way."""
    for number, step in enumerate(later):
        # Further down, `update` and `add` may well be methods of the bot's own.
        if step.opname in _STORES or _is_among(step, {"append"} if number else _ADDING):
            return step
        if "CALL" in step.opname:
            break
    return None


def _is_a_change(step: dis.Instruction) -> bool:
    return step.opname in (*_STORES, "DELETE_SUBSCR") or _is_among(step, _CHANGING)


def _is_among(step: dis.Instruction, methods: set[str]) -> bool:
    return step.opname in ("LOAD_ATTR", "LOAD_METHOD") and step.argval in methods
