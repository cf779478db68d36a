"""Reads from a function's bytecode what it does with each name."""

import dis
from collections import defaultdict
from functools import lru_cache
from itertools import takewhile
from types import CodeType
from typing import NamedTuple

_STORES = ("STORE_ATTR", "STORE_GLOBAL", "STORE_DEREF", "STORE_SUBSCR", "STORE_SLICE")
_ADDING = {"append", "add", "extend", "update"}
_CHANGING = _ADDING | {
    *("clear", "discard", "fill", "insert", "pop", "popitem"),
    *("put", "remove", "reverse", "setdefault", "sort"),
}
_KEPT_FUNCTIONS = 4096


class Use(NamedTuple):
    """One mention of a variable or an attribute."""

    name: str
    line: int
    is_global: bool
    is_enclosed: bool
    """It is a variable of a function around this one."""
    is_import: bool
    is_attribute: bool
    owner: object
    """For an attribute, the name before its dot, if there is one."""
    attributes: list[str]
    """Those that are read from it, as `b` and `c` are in `a.b.c`."""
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


@lru_cache(_KEPT_FUNCTIONS)
def uses_in(code: CodeType) -> tuple[Use, ...]:
    """In the order of the bytecode. Each run of a check asks about the same bots again."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
    # The steps of a target such as `self.need[0]` all start at the same place in the source.
    targets = defaultdict[tuple[int, int], list[dis.Instruction]](list)
    for step in steps:
        targets[_place(step, code)].append(step)
    return tuple(
        _use(code, steps, number, targets[_place(step, code)])
        for number, step in enumerate(steps)
        if step.opcode in dis.hasname or step.opname.endswith("DEREF")
    )


def _place(step: dis.Instruction, code: CodeType) -> tuple[int, int]:
    line, _, column, _ = step.positions or dis.Positions()
    return line or code.co_firstlineno, -step.offset if column is None else column


def _use(code: CodeType, steps: list[dis.Instruction], number: int, target: list[dis.Instruction]) -> Use:
    step, before = steps[number], steps[number - 1]
    later = [each for each in target if each.offset > step.offset]
    # From Python 3.13 one step may load two variables.
    owner = before.argval[-1] if "FAST" in before.opname and type(before.argval) is tuple else before.argval
    is_stored = step.opname.startswith(("STORE", "DELETE"))
    is_in_place = any(each.opname == "BINARY_OP" and each.argrepr.endswith("=") for each in target)
    end = _end_of_adding(later) if step.opname.startswith("LOAD") else None
    return Use(
        step.argval,
        _place(step, code)[0],
        is_global=step.opname.endswith("_GLOBAL"),
        is_enclosed=step.opname.endswith("DEREF") and step.argval in code.co_freevars,
        is_import=step.opname == "IMPORT_NAME",
        is_attribute=step.opname.endswith(("ATTR", "METHOD")),
        owner=owner,
        attributes=[each.argval for each in takewhile(_loads_an_attribute, steps[number + 1 :])],
        starts_at_a_global=target[0].opname == "LOAD_GLOBAL",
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
    return _loads_an_attribute(step) and step.argval in methods


def _loads_an_attribute(step: dis.Instruction) -> bool:
    return step.opname in ("LOAD_ATTR", "LOAD_METHOD")
