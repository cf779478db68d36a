"""Whether `arena evolve BOT`, with no settings, gives a better bot against opponents that it never met.

python -m benchmarks.default_evolution [TABLE[/BOT][:SEED]...]

The bots and the opponents in `newcomers/` were written by a language model from the manual alone, without
sight of the styles or the panel.
"""

import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

import arena
from tests.references.scratch import scratch_run

NEWCOMERS = Path(__file__).with_name("newcomers")
TABLES: dict[str, dict[str, Any]] = {
    "limit": {"game": "holdem", "tables": {"seats": 2}},
    "no_limit": {"game": "holdem", "betting": {"structure": "no-limit"}, "tables": {"seats": 6}},
    "brag": {
        "game": "brag",
        "betting": {"structure": "traditional", "start_blind": True},
        "tables": {"seats": 4},
    },
}
SEEDS = range(1, 6)
BLOCKS, BLOCK_HANDS, LEARNING_HANDS = 20, 40_000, 2_000_000


def gain(table: str, bot: Path, genes: dict[str, Any]) -> tuple[float, float]:
    """At mixed tables of the opponents, with its 95% margin."""
    opponents = sorted(map(str, (NEWCOMERS / table / "opponents").glob("*.py")))
    config = TABLES[table] | {"pool": [str(bot), *opponents]}
    blocks = [
        arena.evaluate(config, [genes, {}], hands=BLOCK_HANDS, seed=f"new {each}") for each in range(BLOCKS)
    ]
    gains = np.subtract(*np.transpose(blocks))
    return gains.mean(), 2.09 * gains.std(ddof=1) / BLOCKS**0.5


def given_away(champion: Path) -> float:
    changes = {"exploit.hands": LEARNING_HANDS, "tournament.hands": 400_000}
    with scratch_run(str(champion), arena.exploit, method="learn", seed=1, workers=None, set=changes) as run:
        return float((run.exploitability or {})["value"])


def trial(table: str, bot: Path, seed: int, **options: Any) -> str:
    started = time.perf_counter()
    options = {"workers": None, "rules": TABLES[table], "seed": seed} | options
    with scratch_run(str(bot), arena.evolve, **options) as run:
        seconds, on_panel = (
            time.perf_counter() - started,
            np.mean([row["gain_mean"] for row in run.rows("panel")]),
        )
        mean, margin = gain(table, bot, (run.champion or {})["genes"])
        reply = f"{given_away(run.folder / 'champion.yaml'):.0f}" if table == "limit" else ""
    cells = (
        f"{table}/{bot.stem}",
        seed,
        round(seconds),
        f"{on_panel:+.0f}",
        f"{mean:+.1f} ± {margin:.1f}",
        reply,
    )
    return f"| {' | '.join(map(str, cells))} |"


if __name__ == "__main__":
    print("| bot | seed | seconds | gain on the panel | on the new opponents | learn wins |")
    for wanted in sys.argv[1:] or TABLES:
        names, _, only_seed = wanted.partition(":")
        name, _, only_bot = names.partition("/")
        for file in sorted((NEWCOMERS / name / "bots").glob(f"{only_bot or '*'}.py")):
            for number in [int(only_seed)] if only_seed else SEEDS:
                print(trial(name, file, number), flush=True)
