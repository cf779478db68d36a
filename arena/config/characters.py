"""Which of a user's characters are safe to show."""

import re

UNSEEN = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
"""Joiners and tags, which are part of the spelling of Persian and Indic names, and of emoji."""
_EMOJI = range(0x1F000, 0x1FB00)  # some are newer than this Python's tables


def is_printable(character: str) -> bool:
    return character.isprintable() or bool(UNSEEN.match(character)) or ord(character) in _EMOJI
