"""Plays each shipped champion against every hand-written bot and the best plain thresholds.

python -m benchmarks.champions [NAME...]
"""

import sys
from typing import Any

import arena
from arena.config.document import open_config
from arena.players.finding import built_in_files
from tests.references.scratch import scratch_run

CHAMPIONS = ("brag", "doubling", "limit", "no-limit")
HANDS = 300_000
SEED = "deals that no training saw"


def result(run: arena.Run, name: str) -> tuple[float, float]:
    (row,) = (row for row in run.rows("leaderboard") if row["name"] == name)
    return row["mean"], row["high"] - row["mean"]


def match(
    champion: str, rules: dict[str, Any], opponent: Any, seats: int, schedule: str, hands: int = HANDS
) -> tuple[float, float]:
    pool = [{"bot": champion, "name": "it"}, opponent]
    config = {"game": rules["game"], "betting": rules["betting"], "tables": {"seats": seats}, "pool": pool}
    with scratch_run(config | {"tournament": {"hands": hands, "schedule": schedule}}, seed=SEED) as run:
        return result(run, "it")


def opponents(rules: dict[str, Any]) -> dict[str, Any]:
    """Those that were set aside before training are starred."""
    aside = {
        entry.get("name", entry["bot"]): entry | {"field": None}
        for entry in rules["pool"]
        if entry.get("field")
    }
    files = built_in_files(rules["game"]).items()
    written = [name for name, file in files if file.suffix == ".py" and file.parent.name != "slow"]
    (best,) = (entry for entry in rules["pool"] if entry.get("name") == "best-threshold")
    met = {name: name for name in written if name not in aside} | {"best-threshold": best}
    return met | {f"{name} *": entry for name, entry in aside.items()}


def main(name: str) -> None:
    champion, rules = f"{name}-champion", open_config(f"{name}-champion").data
    seats = rules["tables"]["seats"]
    tables = {"heads-up": (2, "auto")}
    if seats > 2:
        tables = {"alone against copies": (seats, "gauntlet"), "half the seats": (seats, "auto"), **tables}
    print(f"| {champion} against | {' | '.join(tables)} |")
    for label, opponent in opponents(rules).items():
        results = (match(champion, rules, opponent, *table) for table in tables.values())
        print(
            f"| {label} | {' | '.join(f'{mean:+.1f} ± {margin:.1f}' for mean, margin in results)} |",
            flush=True,
        )


if __name__ == "__main__":
    for each in sys.argv[1:] or CHAMPIONS:
        main(each)
