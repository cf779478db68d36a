"""Recognises bots that were written for engines which Arena has no adapter for."""

import re
from pathlib import Path

HOSTED = (
    "Arena plays a class that extends arena.Bot, a PyPokerEngine bot, or a program that speaks the ACPC "
    "protocol (acpc:COMMAND)."
)
_SIGNS = {
    "MIT Pokerbots": rb"^[ \t]*from skeleton\.|\bdef handle_new_round\(",
    "RLCard": rb"^[ \t]*(from|import) rlcard\b|\bdef eval_step\(",
    "OpenSpiel": rb"^[ \t]*(from|import) (pyspiel|open_spiel)\b",
}
_OURS = rb"^[ \t]*(from|import) (arena|pypokerengine)\b"


def unhosted_engine(file: Path) -> str | None:
    """The engine that a file seems to be written for. Its text is searched, since it may not import."""
    source = file.read_bytes()
    if re.search(_OURS, source, re.MULTILINE):
        return None
    return next((engine for engine, sign in _SIGNS.items() if re.search(sign, source, re.MULTILINE)), None)
