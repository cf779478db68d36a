"""Tells from a bot's code whether it seems meant to learn during a sitting.

This only chooses defaults and reports. A proof that a bot can't remember is in `remembering.py`.
"""

from arena.hosts.bytecode import uses_in
from arena.hosts.compiled.translation import code_of
from arena.players.spec import BotSpec


def adapts(spec: BotSpec) -> bool:
    """It hears results, has a Memory, reads the records, or changes itself as it decides."""
    if spec.bot._described_as_adapting or spec.defines("hand_over") or spec.memories:
        return True
    return any(
        use.is_attribute and (use.name == "records" or (use.changes and use.owner == "self"))
        for code in code_of(spec.bot, ["act", "policy"])
        for use in uses_in(code)
    )
