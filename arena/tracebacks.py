"""Tracebacks that show a bot's own code, and none of the dealer's."""

import traceback

from arena.locations import BUILT_IN_BOTS, PACKAGE


def own_traceback(error: BaseException) -> str:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not _is_machinery(frame.filename)]
    return "".join(report.format(chain=False)).rstrip()


def _is_machinery(file: str) -> bool:
    return file.startswith(("<frozen importlib", str(PACKAGE / "_")[:-1])) and not file.startswith(
        str(BUILT_IN_BOTS)
    )
