"""Saves a slow bot's attributes after each call, so that it can go on in the middle of a sitting."""

import logging
import pickle
from collections.abc import Collection

from arena.players.bot import Bot
from arena.players.spec import BotSpec

_LARGEST = 1_000_000

log = logging.getLogger(__name__)


class Memories:
    """Of one bot's instances. What can't be pickled, is large or holds a secret is left to `begin`."""

    def __init__(self, spec: BotSpec, secrets: Collection[str]) -> None:
        self._spec, self._secrets = spec, [secret.encode(errors="replace") for secret in secrets]
        self._left_out: set[str] = set()

    def of(self, bot: Bot) -> bytes:
        own = {name: value for name, value in vars(bot).copy().items() if not self._is_given(name)}
        return pickle.dumps({name: self._pickled(name, value) for name, value in own.items()})

    def _is_given(self, name: str) -> bool:
        return name in self._spec.settings or name in self._spec.genes

    def _pickled(self, name: str, value: object) -> bytes | None:
        if name not in self._left_out:
            try:
                content = pickle.dumps(value)
            except Exception:  # each kind of object refuses in its own way
                content = b""
            if 0 < len(content) <= _LARGEST and not any(secret in content for secret in self._secrets):
                return content
        self._left_out.add(name)
        return None


def recalled(memory: bytes) -> tuple[dict[str, object], list[str]]:
    """The attributes, and the names of those that are missing."""
    attributes, missing = {}, []
    for name, content in pickle.loads(memory).items():
        try:
            attributes[name] = pickle.loads(content)
        except Exception:  # it was left out, or its class has moved
            missing.append(name)
    return attributes, missing


def warn_of_lost(bot: Bot, missing: list[str]) -> None:
    if lost := [name for name in missing if name not in vars(bot)]:
        log.warning("%s goes on without self.%s, which couldn't be saved.", bot._name, ", self.".join(lost))
