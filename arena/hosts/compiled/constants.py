"""Finds a bot that would play otherwise once compiled, since its plain code changes what was compiled in."""

import dis
import inspect
from collections.abc import Iterator

import numpy as np

from arena.errors import ArenaError
from arena.hosts.compiled.compiler import names_mentioned
from arena.hosts.read_ahead import code_of
from arena.players.spec import BotSpec


def refuse_changing_constants(spec: BotSpec) -> None:
    if changed := sorted(set(_names_changed(spec)) & names_mentioned(spec) - set(spec.memories)):
        raise ArenaError(
            f"Its plain code changes {changed[0]}, which compiled code would read only once. "
            "Declare what changes as a Memory."
        )


def _names_changed(spec: BotSpec) -> Iterator[str]:
    """Where an item is assigned, as in `TABLE[row] = 1`, that is every array named on the line."""
    for code in code_of(spec.bot):
        steps = [(step, step.positions and step.positions.lineno) for step in dis.get_instructions(code)]
        lines = {line for step, line in steps if step.opname in ("STORE_SUBSCR", "STORE_SLICE")}
        for step, line in steps:
            if step.opname in ("STORE_ATTR", "STORE_GLOBAL") or (line in lines and _is_a_table(spec, step)):
                yield step.argval


def _is_a_table(spec: BotSpec, step: dis.Instruction) -> bool:
    holders = {"LOAD_GLOBAL": inspect.getmodule(spec.bot), "LOAD_ATTR": spec.bot}
    return step.opname in holders and isinstance(getattr(holders[step.opname], step.argval, None), np.ndarray)
