"""Finds a bot that would play otherwise once compiled, since its plain code changes what was compiled in."""

import dis
import inspect

import numpy as np

from arena.errors import ArenaError
from arena.hosts.compiled.compiler import names_mentioned
from arena.hosts.read_ahead import code_of
from arena.players.methods import METHODS
from arena.players.spec import BotSpec


def refuse_changing_constants(spec: BotSpec) -> None:
    plain = [name for name in ("__init__", *METHODS) if name not in spec.compiled_methods]
    compiled_in = names_mentioned(spec) - set(spec.memories)
    holders = {"GLOBAL": inspect.getmodule(spec.bot), "ATTR": spec.bot}
    for step in (step for code in code_of(spec.bot, plain) for step in dis.get_instructions(code)):
        action, _, kind = step.opname.partition("_")
        if not (kind in holders and step.argval in compiled_in and hasattr(holders[kind], step.argval)):
            continue
        value = getattr(holders[kind], step.argval)
        if action == "STORE":
            raise ArenaError(
                f"Its plain code changes {step.argval}, which compiled code would read only once. "
                "Declare what changes as a Memory."
            )
        if isinstance(value, np.ndarray) and value.flags.writeable:
            raise ArenaError(
                f"Its plain code uses the array {step.argval}, which compiled code would read only once. "
                "Declare what changes as a Memory, or else set the array's flags.writeable to False."
            )
