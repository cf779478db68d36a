"""Turns the sandbox on for a tournament or a comparison whose pool has code that isn't trusted."""

import logging
from collections.abc import Callable
from typing import TypeVar

from arena.config.document import Document
from arena.errors import ArenaError
from arena.hosts.sandbox.confinement import what_is_missing
from arena.players.trust import ADVICE, Untrusted

Result = TypeVar("Result")

log = logging.getLogger(__name__)


def confining_if_needed(play: Callable[[Document], Result], document: Document) -> Result:
    """Such code is refused as the plan is made, before anything is played or written."""
    try:
        return play(document)
    except ArenaError as error:
        if not is_for_want_of_trust(error):
            raise
        if missing := what_is_missing():
            error.add_note(f"But bots can't be confined here: {missing}.")
            raise
    log.warning(
        "A champion file carries code that isn't known to have been bred on this machine, "
        "so the bots play in the sandbox. %s",
        ADVICE,
    )
    document.set("tournament.sandbox.isolation", "confined")
    return play(document)


def is_for_want_of_trust(error: BaseException | None) -> bool:
    """Pointing at a line of a config raises a new error from the first."""
    return error is not None and (isinstance(error, Untrusted) or is_for_want_of_trust(error.__context__))
