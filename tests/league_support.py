"""Bots to enter in a league, and a real server on loopback."""

import re
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from arena.config.document import Document
from arena.hosts.sandbox.confinement import what_is_missing
from arena.league.entrants import enrol, issue_token
from arena.league.store import create_league
from arena.league.submitting import submit

needs_sandbox = pytest.mark.skipif(bool(what_is_missing()), reason=str(what_is_missing()))


def bot_text(body):
    imports = "import os\nfrom arena import CALL, FOLD, RAISE, Bot"
    return f"{imports}\nclass Entry(Bot):\n  def act(self, view):\n    {body}\n".encode()


CALLER, RAISER = bot_text("return CALL"), bot_text("return RAISE")
FOLDER = bot_text("return FOLD if view.to_call else CALL")
BROKEN = bot_text("return 1 / 0")
# It passes its check, whose one long sitting is against a bot that raises.
LATE_CRASHER = bot_text(
    "return os._exit(1) if view.hand >= 40 and not view.records[1 - view.seat].raises else RAISE"
)


def new_league(folder, **config):
    options = {"hands": 400, "final_hands": 800, **config.pop("league", {})}
    league = create_league(folder, Document({"tables": {"hands": 50}, **config, "league": options}))
    with league.writing() as transaction:
        transaction.rows("UPDATE league SET secret = ?", "0123456789abcdef" * 4)  # so that its deals repeat
    return league


def enter(league, name, content, file_name="bot.py"):
    with league.writing() as transaction:
        entrant = enrol(transaction, name)
    return submit(league, entrant, file_name, content)


def token_for(league, name):
    with league.writing() as transaction:
        return issue_token(transaction, enrol(transaction, name))


def wait_until(condition):
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)


@contextmanager
def served(league, errors=None):
    """Yields its address and its process. `errors` is a file for what it prints there."""
    command = [sys.executable, "-m", "arena", "league", "serve", league.folder, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0], server
        finally:
            server.kill()
