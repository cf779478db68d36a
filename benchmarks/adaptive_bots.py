"""What an adaptive bot wins beside the solved one, against opponents and traps that it never met.

python -m benchmarks.adaptive_bots [TABLE...] [--bot GENOME] [--hands N] [--only GROUP]

Each sits alone among one opponent's copies, in sittings of 1,000 hands, on the same deals as the other.
"""

import argparse
import ast
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import arena

STRANGERS = Path(__file__).with_name("strangers")
BLOCKS, STUDENTS_T = 10, 2.26


class Table(NamedTuple):
    game: str
    structure: str
    seats: int
    bots: str
    traps: str
    """How the names of its traps begin."""
    hands: int


TABLES = {
    "limit": Table("holdem", "limit", 2, "limit", "Limit", 1_000_000),
    "no_limit": Table("holdem", "no-limit", 2, "no-limit", "NoLimit", 1_000_000),
    "bell_brag": Table("brag", "bell", 4, "brag", "Bell", 400_000),
    "traditional_brag": Table("brag", "traditional", 4, "brag", "Traditional", 400_000),
}


def classes_in(stem: str, prefix: str = "") -> dict[str, list[str]]:
    file = STRANGERS / f"{stem}.py"
    names = [each.name for each in ast.parse(file.read_text()).body if isinstance(each, ast.ClassDef)]
    return {name: [f"{file}:{name}"] for name in names if name.startswith(prefix) and name[0] != "_"}


def winnings(table: Table, bot: dict[str, Any], opponents: list[Any], hands: int) -> Any:
    """In each block of deals."""
    config = {
        "game": table.game,
        "betting": {"structure": table.structure},
        "tables": {"seats": table.seats, "hands": 1000},
        "pool": [bot | {"name": "measured"}, *opponents],
    }
    blocks = [
        arena.evaluate(config, [{}], hands=hands // BLOCKS, seed=f"block {n}", workers=1)
        for n in range(BLOCKS)
    ]
    return np.ravel(blocks)


def line(name: str, adaptive: Any, solved: Any) -> str:
    cells = [
        f"{each.mean():+.1f} ± {STUDENTS_T * each.std(ddof=1) / BLOCKS**0.5:.1f}"
        for each in (adaptive, solved, adaptive - solved)
    ]
    return f"| {name} | {' | '.join(cells)} |"


def measure(name: str, bot: str | None, hands: int | None, only: str | None) -> None:
    table = TABLES[name]
    bots = bot or f"{table.bots}-adaptive", f"{table.bots}-solved"
    groups = {
        "strangers": classes_in(name),
        "traps": classes_in("traps", table.traps),
        "solved": {bots[1]: [bots[1]]},
    }
    if table.seats > 2:
        groups["mixed"] = {"mixed tables": [each for (each,) in groups["strangers"].values()]}
    print(f"| {name} | adaptive | solved | gain |")
    for group, opponents in groups.items():
        results = []
        for opponent, pool in opponents.items() if only in (None, group) else ():
            results.append([winnings(table, {"bot": each}, pool, hands or table.hands) for each in bots])
            print(line(opponent, *results[-1]), flush=True)
        if len(results) > 1:
            print(line(f"**all {group}**", *np.mean(results, axis=0)), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("tables", nargs="*", default=list(TABLES))
    parser.add_argument("--bot")
    parser.add_argument("--hands", type=int)
    parser.add_argument("--only")
    arguments = parser.parse_args()
    for each in arguments.tables:
        measure(each, arguments.bot, arguments.hands, arguments.only)
