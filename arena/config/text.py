"""Reads users' text."""

import codecs


def decode(content: bytes) -> str:
    """Text as editors save it: UTF-8 with or without a mark, UTF-16 with one, or Windows' own."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")
