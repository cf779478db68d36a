"""Turns the sandbox on for a tournament or a comparison whose pool has code that isn't trusted."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from arena.config.document import Document
from arena.errors import ArenaError
from arena.hosts.sandbox.admission import sandboxed_loader
from arena.hosts.sandbox.confinement import what_is_missing
from arena.hosts.sandbox.settings import CONFINED, Sandbox
from arena.players.finding import Reference, game_for
from arena.players.trust import ADVICE, Untrusted

Result = TypeVar("Result")

log = logging.getLogger(__name__)


def confining_if_needed(play: Callable[[Document], Result], document: Document) -> Result:
    """Such code is refused as the plan is made, before anything is played or written."""
    try:
        return play(document)
    except ArenaError as error:
        if not _is_for_want_of_trust(error):
            raise
        if missing := what_is_missing():
            error.add_note(f"But bots can't be confined here: {missing}.")
            raise
    log.warning(
        "A champion file carries code that isn't known to have been bred on this machine, "
        "so the bots play in the sandbox. %s",
        ADVICE,
    )
    document.set("tournament.sandbox.isolation", CONFINED)
    return play(document)


def game_found_safely(bot: Reference, base: Path, sandbox: bool) -> str:
    """A bot that is to play in the sandbox is asked for its game there too."""
    if not sandbox:
        try:
            return game_for(bot, base)
        except ArenaError as error:
            if not _is_for_want_of_trust(error) or what_is_missing():
                raise
    return game_for(bot, base, sandboxed_loader("holdem", Sandbox()))


def _is_for_want_of_trust(error: BaseException | None) -> bool:
    """Pointing at a line of a config raises a new error from the first."""
    return error is not None and (isinstance(error, Untrusted) or _is_for_want_of_trust(error.__context__))
