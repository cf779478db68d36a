"""Serves a league, beside a process that plays its new entries. Run as a program, this is that process."""

import logging
import os
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

from arena.errors import ArenaError
from arena.exit_with_parent import exit_when_stdin_closes
from arena.league.running import play_league
from arena.league.store import League
from arena.locations import PACKAGE

_LOOK_SECONDS = 0.5
_RETRY_SECONDS = 10

log = logging.getLogger(__name__)


def serve(league: League, host: str, port: int, workers: int) -> None:
    try:
        import uvicorn

        from arena.league.web import make_app
    except ModuleNotFoundError:
        raise ArenaError('The web app needs FastAPI: pip install ".[league]" in Arena\'s folder.') from None
    with league.writing():  # an older league is migrated before two processes share it
        app = make_app(league)
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        raise ArenaError(f"Can't listen on {host} port {port}: {error}.") from None
    threading.Thread(target=_supervise_match_runner, args=(league.folder, workers), daemon=True).start()
    print(f"Serving at http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning", limit_concurrency=500)).run([listener])


def _supervise_match_runner(folder: Path, workers: int) -> None:
    """It ends when its input does, which is when the server does, however that comes about."""
    command = [sys.executable, "-m", __spec__.name, str(folder), str(workers)]
    while True:
        runner = subprocess.Popen(command, stdin=subprocess.PIPE, cwd=PACKAGE.parent, start_new_session=True)
        status = runner.wait()
        log.warning("The process that plays the matches ended with status %d, and will start again.", status)
        time.sleep(_RETRY_SECONDS)


def _play_new_entries(folder: str, workers: int) -> None:
    exit_when_stdin_closes()
    if hasattr(os, "nice"):
        os.nice(10)  # pages come first
    league, seen, problem = League(folder), None, ""
    while True:
        try:
            with league.reading() as transaction:
                state = transaction.play_state()
            if league.reload_rules() or state != seen:
                play_league(league, workers=workers)
            seen, problem = state, ""
        except ArenaError as error:
            if str(error) != problem:
                log.warning("No match is played until this is corrected: %s", error)
            seen, problem = None, str(error)
        time.sleep(_LOOK_SECONDS)


if __name__ == "__main__":
    _play_new_entries(sys.argv[1], int(sys.argv[2]))
