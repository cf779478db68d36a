"""Imports point one way, and nothing is loaded before it is needed."""

import ast
import subprocess
import sys

from arena.games.registry import game_names
from arena.locations import PACKAGE

LAYERS = [
    "errors locations orphans progress ratios tracebacks",
    "compiling config",
    "cards user_files",
    "games",
    "players",
    "hosts",
    "dealer",
    "parallel",
    "runs",
    "ranking",
    "evolution report",
    "authoring learning",
    "league api",
    "cli public __main__ __init__",
]


def imports_of(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        names = (
            [node.module or ""]
            if isinstance(node, ast.ImportFrom)
            else [each.name for each in getattr(node, "names", []) if isinstance(each, ast.alias)]
        )
        yield from (name.split(".")[1:] for name in names if name.startswith("arena."))


def test_imports_point_one_way():
    levels = {name: level for level, names in enumerate(LAYERS) for name in names.split()}
    edges = {
        (file.relative_to(PACKAGE).parts[0].removesuffix(".py"), parts[0])
        for file in PACKAGE.rglob("*.py")
        for parts in imports_of(file)
    }
    assert [
        (own, other)
        for own, other in edges
        if levels[other] > levels[own] or (own != other and (other, own) in edges)
    ] == []


def test_the_dealer_knows_no_game_by_name():
    folders = {name.replace("-", "_") for name in game_names()}
    for package in ("dealer", "ranking", "evolution", "hosts", "parallel", "runs", "league", "report"):
        for file in (PACKAGE / package).rglob("*.py"):
            assert not [parts for parts in imports_of(file) if parts[0] == "games" and parts[1] in folders], (
                file
            )


def test_importing_and_asking_for_help_load_nothing_heavy():
    heavy = {"numba", "numpy", "pandas", "deap", "pydantic"}
    code = f"import sys, arena.cli.main; print({heavy} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_a_run_loads_only_the_game_that_it_plays():
    code = """if True:
        import sys, arena
        arena.tournament({"game": "kuhn", "tournament": {"hands": 600}}, progress=False)
        print({name.split(".")[-2] for name in sys.modules if name.endswith(".game")})
    """
    assert eval(subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout) == {
        "games",
        "kuhn",
    }
