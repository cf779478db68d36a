"""Saves a slow bot's attributes after each call, so that it can go on in the middle of a sitting."""

import logging
import pickle
import re

import cloudpickle

from arena.players.bot import Bot
from arena.players.spec import BotSpec

_LARGEST = 1_000_000

log = logging.getLogger(__name__)


class Memories:
    """Of one bot's instances. What can't be pickled, or is large, is left to `begin`."""

    def __init__(self, spec: BotSpec, secrets: dict[str, str]) -> None:
        self._spec = spec
        self._secrets = {name: value.encode(errors="replace") for name, value in secrets.items()}
        self._left_out: set[str] = set()
        self._has_warned = False

    def of(self, bot: Bot) -> bytes:
        """A secret is cut out, and the name of its variable is kept in its place."""
        own = {name: value for name, value in vars(bot).copy().items() if not self._is_given(name)}
        self._left_out |= {name for name in own.keys() - self._left_out if not _can_be_saved(own[name])}
        # They are pickled together, since two may share one object.
        content = cloudpickle.dumps({name: own[name] for name in own if name not in self._left_out})
        names = {value: name for name, value in self._secrets.items()}
        pieces = re.split(b"(%b)" % b"|".join(map(re.escape, names)), content) if names else [content]
        return pickle.dumps(([names.get(piece, piece) for piece in pieces], list(own)))

    def recalled(self, memory: bytes) -> tuple[dict[str, object], list[str]]:
        """The attributes, and the names of those that are missing."""
        pieces, names = pickle.loads(memory)
        try:
            whole = b"".join(self._secrets[piece] if isinstance(piece, str) else piece for piece in pieces)
            attributes = pickle.loads(whole)
        except Exception:  # a class has moved, or a key has another length
            attributes = {}
        missing = [name for name in names if name not in attributes]
        if missing and not self._has_warned:
            self._has_warned, lost = True, ", self.".join(missing)
            log.warning("%s starts self.%s afresh, since that couldn't be saved.", self._spec.name, lost)
        return attributes, missing

    def _is_given(self, name: str) -> bool:
        return name in self._spec.settings or name in self._spec.genes


def _can_be_saved(value: object) -> bool:
    try:
        return len(cloudpickle.dumps(value)) <= _LARGEST
    except Exception:  # each kind of object refuses in its own way
        return False
