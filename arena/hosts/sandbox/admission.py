"""What is checked before a sandboxed run starts."""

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

GUESSABLE_SEED = (
    "The seed is short enough for a bot to find by trying seeds against its own cards, and then it would "
    "know every deal. Leave the seed out to get a secret one."
)
_SAFE_SEED_LENGTH = 24


def is_guessable(seed: object) -> bool:
    return len(str(seed)) < _SAFE_SEED_LENGTH or len(set(str(seed))) < 6


def sandboxed_loader(game: str, limits: Sandbox) -> Load:
    if limits.isolation == CONFINED:
        require_confinement()

    @cache
    def load(source: Source) -> type[Bot]:
        return proxy_for(with_own_folder(source), game, limits)

    return load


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
    """A config or a run holds the seed, and a rival's file its strategy: no bot may be able to read them."""
    if limits is None or limits.isolation != CONFINED:
        return
    paths = [secret.resolve() for secret in secrets if secret]
    for found in bots:
        for path in paths if found.source.folder else ():
            if found.source.folder and path != found.source.file and path.is_relative_to(found.source.folder):
                raise ArenaError(f"{path} lies in the folder of {found.name}, which could read it. Move it.")
    shared = readable_by_all()
    for path in paths:
        if not path.is_relative_to(BUILT_IN_BOTS.parent) and any(map(path.is_relative_to, shared)):
            raise ArenaError(
                f"{path} lies among the installed libraries, where every bot could read it. Move it."
            )
