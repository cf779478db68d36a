"""Imports point one way, a game is its folder, and nothing is loaded before it is needed."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest
from support import TESTS

from arena.games.registry import game_names
from arena.locations import PACKAGE

LAYERS = [
    "credentials errors exit_with_parent locations on_demand progress ratios tracebacks whole_files",
    "compiling config",
    "cards user_files",
    "games",
    "interop players",
    "hosts",
    "dealer",
    "aivat",
    "parallel",
    "runs",
    "ranking",
    "evolution report",
    "learning solving",
    "kinds",
    "analysis authoring",
    "results",
    "league api",
    "cli sandbox_template __main__ __init__",
]
MAY_KNOW_A_GAME = ("interop.", "players.adapters.", "learning.", "cli.odds.", "cli.learn.")

GAMES = {name.replace("-", "_") for name in game_names()}
FILES = {".".join(file.relative_to(PACKAGE).with_suffix("").parts): file for file in PACKAGE.rglob("*.py")}


def imported_names(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            yield from (module, *(f"{module}.{each.name}" for each in node.names))
        elif isinstance(node, ast.Import):
            yield from (each.name for each in node.names)


def imports_of(file):
    for name in imported_names(file):
        assert not name.startswith("."), f"{file} has a relative import"
        if name.startswith("arena.") and name[6:] in FILES:
            yield name[6:]


IMPORTS = {module: set(imports_of(file)) for module, file in FILES.items()}


def game_of(module):
    package, folder, *_ = [*module.split("."), None]
    return folder if package == "games" and folder in GAMES else None


def test_imports_point_one_way():
    levels = {name: level for level, names in enumerate(LAYERS) for name in names.split()}
    edges = {
        (module.split(".")[0], other.split(".")[0]): f"{module} imports {other}"
        for module in FILES
        for other in IMPORTS[module]
    }
    assert [
        example
        for (own, other), example in edges.items()
        if levels[other] > levels[own] or (own != other and (other, own) in edges)
    ] == []


def test_a_module_is_loaded_by_name_only_from_its_own_package():
    loaded = re.compile(r"""import_module\(f?["']arena\.(\w+)""")
    assert [
        (module, package)
        for module, file in FILES.items()
        for package in loaded.findall(file.read_text(encoding="utf-8"))
        if package != module.split(".")[0]
    ] == []


def test_no_files_import_each_other_in_a_circle():
    TopologicalSorter(IMPORTS).prepare()


def test_no_game_imports_another():
    assert [
        (module, other)
        for module in filter(game_of, FILES)
        for other in IMPORTS[module]
        if game_of(other) not in (None, game_of(module))
    ] == []


def test_the_rest_of_arena_knows_no_game():
    named = re.compile(rf"games[./]({'|'.join(GAMES)})\b")
    assert [
        module
        for module, file in FILES.items()
        if not (game_of(module) or module.startswith(MAY_KNOW_A_GAME))
        and (any(map(game_of, IMPORTS[module])) or named.search(file.read_text(encoding="utf-8")))
    ] == []


def test_tests_use_no_benchmark_and_no_other_test_file():
    files = [file for file in TESTS.rglob("*.py") if TESTS / "fixtures" not in file.parents]
    barred = {"benchmarks", *(file.stem for file in files if file.match("test_*.py"))}
    assert [
        (file.name, name) for file in files for name in imported_names(file) if barred & set(name.split("."))
    ] == []
    # A file can also be loaded by its path, or by its name in a string.
    quoted = re.compile(r"""["'/]benchmarks["'/.]""")
    assert [file.name for file in files if quoted.search(file.read_text(encoding="utf-8"))] == [
        "test_structure.py"
    ]


def test_importing_and_asking_for_help_load_nothing_heavy():
    heavy = {"numba", "numpy", "pandas", "deap", "pydantic"}
    code = f"import sys, arena.cli.main; print({heavy} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.parametrize("game", ["kuhn", "pontoon"])
def test_a_run_loads_only_the_game_that_it_plays(game, tmp_path):
    code = f"""if True:
        import sys
        from arena.cli.main import app
        app("tournament --game {game} --hands 600 --set record=5 --workers 1".split(), standalone_mode=False)
        print(*(name[6:] for name in sys.modules if name.startswith("arena.")))
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert set(map(game_of, done.stdout.splitlines()[-1].split())) == {None, game}


SLOW_TO_IMPORT = (
    "pandas scipy.stats scipy.optimize scipy.linalg scipy.sparse vl_convert chardet numba.np.arraymath "
    "arena.analysis arena.league"
)
"""Of these, `numba.np.arraymath` stands for numba's compiler."""
MAIN_COMMANDS = {
    "tournament --game holdem tight-aggressive tight-passive folder --hands 6000": "deap arena.solving",
    "compare --game holdem tight-aggressive caller --against raiser --hands 20000": "jinja2 arena.solving",
    "evolve ten-dyke --set evolution.evenings=20 --set evolution.race_hands=9000": "",
}


@pytest.mark.slow
@pytest.mark.parametrize("command", MAIN_COMMANDS, ids=lambda command: command.split()[0])
def test_a_main_command_loads_no_slow_module_that_it_has_no_use_for(command, tmp_path):
    code = f"""if True:
        import sys
        from arena.cli.main import app
        app("{command} --seed 1".split(), standalone_mode=False)
        print(*sys.modules)
    """
    for _ in range(2):  # the first may have to compile
        done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
    barred = f"{SLOW_TO_IMPORT} {MAIN_COMMANDS[command]}".split()
    assert set(done.stdout.splitlines()[-1].split()).intersection(barred) == set()
