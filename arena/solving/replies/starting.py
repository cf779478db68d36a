"""Turns the arguments of `arena exploit` into a config."""

from collections.abc import Mapping
from typing import Any

from arena.config.document import Document
from arena.config.section import match_word
from arena.errors import ArenaError, suggestion
from arena.solving.config import EVOLVE, METHODS

_KEYS_OF_EVOLUTION = ("evolution", "pool", "tables.per_evening")


def method_from(method: str | None, using: Any, changes: Mapping[str, Any]) -> str | None:
    """A genome, or an evolution's key, asks for that method. None leaves the choice open."""
    evolves = using is not None or any(key.startswith(_KEYS_OF_EVOLUTION) for key in changes)
    method = method or changes.get("exploit.method")
    if method is None:
        return EVOLVE if evolves else None
    if not (known := match_word(method, METHODS)):
        raise ArenaError(f"There is no method named {method!r}. {suggestion(method, METHODS)}")
    if using is not None and known != EVOLVE:
        raise ArenaError(f"--using names a genome to evolve, and the {known} method has none.")
    return known


def reply_config(rules: dict[str, Any], bot: Any, given: Document | None) -> Document:
    """`given` is the config that the rules came from."""
    own = {"exploit": given.data["exploit"]} if given and "exploit" in given.data else {}
    return Document(rules | own | {"pool": [{"bot": bot}]})
