"""Serves a heads-up league of 100 Python bots, a tenth of them broken, and times its pages as it plays.

python -m benchmarks.large_league
"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from urllib.request import urlopen

from arena.config.document import Document
from arena.league.entrants import enrol, issue_token
from arena.league.grading import grade_rows
from arena.league.remote import send
from arena.league.store import League, create_league

BOTS = 100
BREAKAGES = (
    "1 / 0",
    "while True: pass",
    "print('x' * 10**7)",
    "import os; view.hand > 20 and os._exit(1)",
    "this isn't Python",
)


def bot_text(number: int) -> bytes:
    first = BREAKAGES[number // 10 % len(BREAKAGES)] if number % 10 == 5 else "pass"
    last = f"return RAISE if view.quality > {number} else CALL if view.quality > {number / 2} else FOLD"
    imports = "from arena import CALL, FOLD, RAISE, Bot"
    return f"{imports}\nclass Entry(Bot):\n  def act(self, view):\n    {first}\n    {last}\n".encode()


def upload(league: League, address: str, number: int) -> None:
    with league.writing() as transaction:
        token = issue_token(transaction, enrol(transaction, f"team-{number}"))
    send(address, token, "bot.py", bot_text(number))


def page_seconds(address: str) -> float:
    started = time.perf_counter()
    urlopen(address).read()
    return time.perf_counter() - started


def wait_for_play(league: League, address: str) -> list[float]:
    """Returns how long the standings page took each time."""
    times = []
    while True:
        time.sleep(2)
        times.append(page_seconds(address))
        waiting = any(row["status"] == "waiting" for row in grade_rows(league))
        if not waiting and not json.load(urlopen(f"{address}/api/standings"))["unplayed"]:
            return times


def match_count(league: League) -> int:
    with league.reading() as transaction:
        return int(transaction.value("SELECT count(*) FROM matches"))


def main() -> None:
    config = {
        "league": {"hands": 100},
        "tables": {"hands": 25},
        "tournament": {"sandbox": {"cpu_seconds": 1}},
    }
    with tempfile.TemporaryDirectory() as folder:
        league = create_league(Path(folder), Document(config))
        command = [sys.executable, "-m", "arena", "league", "serve", folder, "--port", "0", "--workers", "2"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout is not None
                address, started = re.findall(r"http://\S+", server.stdout.readline())[0], time.perf_counter()
                for number in range(BOTS):
                    upload(league, address, number)
                busy, before = wait_for_play(league, address), match_count(league)
                print(
                    f"{before:,} matches in {time.perf_counter() - started:.0f} s",
                    Counter(row["status"] for row in grade_rows(league)),
                )
                upload(league, address, BOTS)
                wait_for_play(league, address)
                print(f"A new entry played {match_count(league) - before} matches.")
                idle = statistics.median(page_seconds(address) for _ in range(9))
                print(
                    f"The standings took {statistics.median(busy):.3f} s in play, "
                    f"{max(busy):.3f} s at worst, and {idle:.3f} s at rest."
                )
            finally:
                server.kill()


if __name__ == "__main__":
    main()
