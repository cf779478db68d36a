"""What is checked before a sandboxed run starts."""

import logging
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from arena.errors import ArenaError
from arena.hosts.sandbox.confinement import readable_by_all, require_confinement
from arena.hosts.sandbox.proxy import SandboxedBotProxy, proxy_for
from arena.hosts.sandbox.settings import CONFINED, Sandbox
from arena.locations import BUILT_IN_BOTS
from arena.players.bot import Bot
from arena.players.bot_files import with_own_folder
from arena.players.finding import Load, ResolvedBot
from arena.players.loading import Source
from arena.players.trust import require_trust

GUESSABLE_SEED = (
    "The seed is short enough for a bot to find by trying seeds against its own cards, and then it would "
    "know every deal. Leave the seed out to get a secret one."
)
_SAFE_SEED_LENGTH = 24

log = logging.getLogger(__name__)


def is_guessable(seed: object) -> bool:
    return len(str(seed)) < _SAFE_SEED_LENGTH or len(set(str(seed))) < 6


def sandboxed_loader(game: str, limits: Sandbox) -> Load:
    if limits.isolation == CONFINED:
        require_confinement()

    @cache
    def load(source: Source) -> type[Bot]:
        if limits.isolation != CONFINED:
            require_trust(source.file)
        whole = with_own_folder(source)
        if whole != source and limits.isolation == CONFINED:
            _warn_once_of(whole)
        return proxy_for(whole, game, limits)

    return load


@cache
def _warn_once_of(source: Source) -> None:
    """The bot's own text has won it the folder, so the host may not expect that."""
    log.warning(
        "%s names files beside it, so in the sandbox it can read all of %s.", source.file, source.folder
    )


def require_confinable(found: ResolvedBot) -> None:
    """Built-in bots are Arena's own code, and play in the dealer."""
    if found.bot._unconfinable:
        raise ArenaError(found.bot._unconfinable)
    built_in = found.source.file is not None and found.source.file.is_relative_to(BUILT_IN_BOTS)
    if not (built_in or issubclass(found.bot, SandboxedBotProxy)):
        raise ArenaError(
            f"{found.name} is already imported here. To be sandboxed, a bot is given as a file or a folder."
        )


def require_apart(
    limits: Sandbox | None, bots: Sequence[ResolvedBot], secrets: Sequence[Path | None]
) -> None:
    """A config or a run holds the seed, and a rival's files its strategy: no bot may be able to read them."""
    if limits is None or limits.isolation != CONFINED:
        return
    paths = [secret.resolve() for secret in secrets if secret]
    for found in bots:
        if not (folder := found.source.folder):
            continue
        genomes = [
            each.read_from for each in bots if each.read_from and each.source.file != found.source.file
        ]
        for path in [*paths, *genomes]:
            if path != found.source.file and path.is_relative_to(folder):
                raise ArenaError(f"{path} lies in the folder of {found.name}, which could read it. Move it.")
    shared, sources = readable_by_all(), {found.source.file for found in bots}
    for path in paths:
        if path.is_relative_to(BUILT_IN_BOTS) and path not in sources:
            raise ArenaError(f"{path} lies among the built-in bots, where every bot could read it. Move it.")
        if not path.is_relative_to(BUILT_IN_BOTS.parent) and any(map(path.is_relative_to, shared)):
            raise ArenaError(
                f"{path} lies among the installed libraries, where every bot could read it. Move it."
            )
