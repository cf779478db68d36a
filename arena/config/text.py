"""Turns users' files into text.

No detector can tell the older encodings apart in a short file, so Windows-1252 is the only one offered to it.
"""

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def encoding_of(content: bytes) -> str:
    """Bytes that aren't text are reported as UTF-8, so that the file's parser refuses them."""
    if content.isascii() and b"\0" not in content:  # UTF-16 has zeros; and the detector is slow to load
        return "utf-8"
    import chardet

    found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)
    return found["encoding"] or "utf-8"


def decode(content: bytes) -> str:
    """Text as editors save it: UTF-8, UTF-16 or Windows-1252."""
    return content.decode(encoding_of(content), errors="replace")
