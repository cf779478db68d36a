"""Plays a user's file, and a folder that imports a neighbour, in the sandbox. Run it in an empty folder."""

import sys
from pathlib import Path

import arena

BOT = """
from arena import Bot
from {module} import {action}

class Mine(Bot):
    def act(self, view):
        return {action}
"""

Path("lone.py").write_text(BOT.format(module="arena", action="CALL"))
Path("folder").mkdir()
Path("folder/bot.py").write_text(BOT.format(module="neighbour", action="CHOICE"))
Path("folder/neighbour.py").write_text("from arena import CALL as CHOICE")

config = {
    "game": "kuhn",
    "pool": ["lone.py", "folder", "honest"],
    "tournament": {"hands": 600, "sandbox": True},
}
rows = arena.tournament(config, workers=1, progress=False).rows("leaderboard")
if failed := [row for row in rows if row["faults"] or not row["hands"]]:
    sys.exit(f"On Python {sys.version}, these didn't play cleanly: {failed}")
print(f"{len(rows)} bots played a sandboxed tournament on Python {sys.version}")
