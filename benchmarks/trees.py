"""How fast trees play, and how much the `limit-trees` preset improves.

python -m benchmarks.trees speed [--repeats N]
python -m benchmarks.trees seeds [--repeats N]
"""

import argparse
import random
import statistics
import tempfile
import textwrap
import time
from pathlib import Path
from typing import Any

import arena
from arena.config.document import open_config
from arena.evolution.tree_operators import TreeOperators
from arena.players.finding import find_bot
from arena.players.trees.syntax import as_python
from benchmarks.ratios import spread
from tests.references.scratch import scratch_run

RULE = vars(find_bot("tree", "holdem", Path()).bot)["rule"]
LARGE = """
if view.quality > 80:
    if view.street > 2 and view.pot > 30 and view.quality < 90:
        return CALL
    return RAISE
if view.to_call < 1:
    if view.quality + 10 * view.position > 65:
        return RAISE
    return CALL
if (view.quality - 20) * view.pot > 150 * view.to_call or view.street < 1:
    return CALL
return FOLD
"""
HANDS = 1_000_000


def pasted(file: Path, rule: str, decorator: str) -> str:
    body = textwrap.indent(rule, " " * 8)
    file.write_text(
        f"from arena import *\nclass Pasted(Bot):\n    {decorator}\n    def act(self, view):\n{body}"
    )
    return str(file)


def speed(bot: str, genomes: list[dict[str, str]], hands: int) -> float:
    """Hands a second of CPU time, against `threshold`, with all the work of setting the players up."""
    started = time.process_time()
    config = {"game": "holdem", "tables": {"seats": 2}, "pool": [bot, "threshold"]}
    arena.evaluate(config, genomes, hands=hands // len(genomes), seed=1, workers=1)
    return hands / (time.process_time() - started)


def report_speed(repeats: int) -> None:
    print("| rule | nodes | a tree, in hands a second | over its Python, compiled | over its Python, plain |")
    speed("tree", [{}], 200)
    with tempfile.TemporaryDirectory() as folder:
        for name, rule in ("default", RULE.default), ("large", RULE.check(LARGE)):
            fast = pasted(Path(folder, f"{name}_fast.py"), rule, "@compiled")
            plain = pasted(Path(folder, f"{name}_plain.py"), rule, "")
            speed(fast, [{}], 200)
            turns = [
                (
                    speed("tree", [{"rule": rule}], HANDS),
                    speed(fast, [{}], HANDS),
                    speed(plain, [{}], HANDS // 10),
                )
                for _ in range(repeats)
            ]
            ratios = [spread([turn[0] / turn[place] for turn in turns]) for place in (1, 2)]
            nodes = RULE.decode(RULE.to_fractions(rule)).size
            own = statistics.median(turn[0] for turn in turns)
            print(f"| {name} | {nodes} | {own:,.0f} | {' | '.join(ratios)} |")
    random.seed(1)
    operators = TreeOperators(RULE)
    genomes = [{"rule": as_python(operators.random_tree(), RULE.words)} for _ in range(1000)]
    seconds = 200_000 / speed("tree", genomes, 200_000)
    print(f"1,000 random trees, never seen before, play 200 hands each in {seconds:.2f} s.")


def report_seeds(seeds: int) -> None:
    """On fresh deals, against the bots that the preset trains on, and against its field."""
    config: dict[str, Any] = open_config("limit-trees").data
    print("| seed | against | the first evening's best | the champion | the default rule |")
    for seed in range(seeds):
        with scratch_run(config | {"seed": seed}, arena.evolve) as run:
            assert run.champion
            genes = {row["number"]: row["genes"] for row in run.rows("genomes")}
            genomes: list[Any] = [genes[run.rows("history")[0]["winner"]], run.champion["genes"], {}]
        for title, in_field in ("training", False), ("field", True):
            rivals = [entry["bot"] for entry in config["pool"][1:] if entry.get("field", False) == in_field]
            rules = {"game": "holdem", "betting": config["betting"], "tables": {"seats": 2}}
            scores = arena.evaluate(
                rules | {"pool": ["tree", *rivals]}, genomes, hands=200_000, seed=1000, workers=1
            )
            print(f"| {seed} | {title} | {' | '.join(f'{each:+.1f}' for each in scores)} |", flush=True)
        print(genomes[1]["rule"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["speed", "seeds"])
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    (report_speed if options.what == "speed" else report_seeds)(options.repeats)


if __name__ == "__main__":
    main()
