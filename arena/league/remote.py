"""An entrant's side: a league is a folder here, or the address of a server."""

import json
import re
import shlex
from http.client import HTTPException
from importlib.util import decode_source
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

from arena.compiling.cache import digest
from arena.config.section import match_word
from arena.errors import ArenaError
from arena.games.registry import game_names
from arena.league.store import League
from arena.players.trust import is_trusting

_TIMEOUT_SECONDS = 120
_MAX_RESPONSE = 1_000_000
_PYTHON_FILE = re.compile(r"(\w+/){0,5}\w[\w -]{0,80}\.py")


def is_address(league: str) -> bool:
    return league.lower().startswith(("http://", "https://"))


def rules_of(league: str, own_copy: str | None = None) -> dict[str, Any]:
    """The sections of the config that its matches are played under.

    A twist is fetched, unless `own_copy` is the file of the same one.
    """
    if not is_address(league):
        return League(league).rules.config
    rules = _ask(Request(f"{league.rstrip('/')}/api/rules"))
    if str(rules.get("game")).endswith(".py"):
        raise ArenaError(f"{league} names a file as its game. A server may name only a built-in game.")
    if not match_word(str(rules.get("game", "holdem")), game_names()):
        rules["game"] = _fetch_twist(league, own_copy)
    return rules


def _fetch_twist(league: str, own_copy: str | None) -> str:
    """Into a folder of its own, where nothing imports it by chance."""
    files = _ask(Request(f"{league.rstrip('/')}/api/twist"))
    if not all(_PYTHON_FILE.fullmatch(name) and isinstance(text, str) for name, text in files.items()):
        raise ArenaError(f"{league} sent rules that aren't Python files.")
    if own_copy and _has_these(Path(own_copy), files):
        return own_copy
    if not files:
        raise ArenaError(
            "This league plays its host's own game. Ask for its file, and give that with --game."
        )
    folder = Path(f"league-rules-{digest(files)[:8]}")
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    game = folder / next(iter(files))
    if own_copy:
        raise ArenaError(f"{own_copy} isn't the twist that this league plays. That is now in {game}.")
    if not is_trusting():
        raise ArenaError(
            f"This league plays a twist, whose code is now in {folder}: {', '.join(files)}. It would run "
            f"outside the sandbox, so read all of it, and then add --game {shlex.quote(str(game))}"
        )
    return str(game.resolve())


def _has_these(game: Path, files: dict[str, Any]) -> bool:
    """The first is the game's own file, whatever it is called here."""
    paths = [game, *(game.parent / name for name in list(files)[1:])]
    return all(
        path.is_file() and decode_source(path.read_bytes()) == text
        for path, text in zip(paths, files.values(), strict=False)
    )


def send(league: str, token: str, name: str, content: bytes) -> dict[str, Any]:
    """Returns the receipt."""
    if not (token.strip().isascii() and token.strip().isprintable()):
        raise ArenaError("That isn't a token. One looks like arena_0123abcd...")
    request = Request(
        f"{league.rstrip('/')}/api/submissions?name={quote(name)}",
        content,
        {"Content-Type": "application/octet-stream"},
    )
    request.add_unredirected_header("Authorization", f"Bearer {token.strip()}")
    return _ask(request)


def _ask(request: Request) -> dict[str, Any]:
    try:
        try:
            with urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
                return dict(json.loads(response.read(_MAX_RESPONSE)))
        except HTTPError as refusal:
            raise ArenaError(_reason_for(refusal, request.host)) from None
    except OSError as error:
        raise ArenaError(
            f"Can't reach the league at {request.host}: {getattr(error, 'reason', error)}."
        ) from None
    except (ValueError, TypeError, HTTPException):
        raise ArenaError(f"{request.host} doesn't answer as a league does.") from None


def _reason_for(refusal: HTTPError, host: str) -> str:
    try:
        return str(json.loads(refusal.read(_MAX_RESPONSE))["detail"])
    except (ValueError, TypeError, KeyError):
        return (
            f'{host} answered "{refusal.code} {refusal.reason}", and not as a league does. '
            "Check the address. If it is right, tell the host: that came from a proxy in front of the league."
        )
