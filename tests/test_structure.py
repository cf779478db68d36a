"""Imports point one way, the public surface is pinned, and what was stored in format 1 still opens."""

import ast
import os
import shutil
import subprocess
import sys

import pytest
import typer
from league_support import RAISER, enter, needs_sandbox
from pydantic import BaseModel
from support import TESTS

import arena
from arena.cli.main import app
from arena.config.document import _model_in
from arena.games import toolkit
from arena.games.registry import find_game, game_names
from arena.league.config import Terms
from arena.league.grading import grade_rows
from arena.league.running import play_league
from arena.league.store import League
from arena.league.web import make_app
from arena.locations import PACKAGE
from arena.report.page import write_report
from arena.report.summary import as_json
from arena.storage.history_reader import history_file, read_hands
from arena.studies.config import StudyConfig

LAYERS = [
    "errors locations progress tracebacks",
    "compiling config",
    "cards user_files",
    "games",
    "players",
    "sandbox",
    "dealer",
    "storage",
    "ranking",
    "evolution report",
    "authoring learning studies",
    "league api",
    "cli public __main__ __init__",
]
FIXTURES = TESTS / "fixtures" / "format-1"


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
    for package in ("dealer", "ranking", "evolution", "sandbox", "studies", "league", "report"):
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


def keys_of(model: type[BaseModel], prefix=""):
    for name, field in model.model_fields.items():
        inner = _model_in(field.annotation)
        yield from keys_of(inner, f"{prefix}{name}.") if inner else [prefix + name]


def commands_of(command, name):
    yield f"{name}: " + " ".join(
        option for each in command.params for option in each.opts if option[0] == "-"
    )
    for own, each in getattr(command, "commands", {}).items():
        yield from commands_of(each, f"{name} {own}")


def public_names(kind):
    return " ".join(name for name in dir(kind) if name[0] != "_")


def surface(league, run):
    yield "arena: " + " ".join(arena.__all__)
    yield "toolkit: " + " ".join(toolkit.__all__)
    yield "Run: " + public_names(run)
    yield "tables: " + " ".join(run.tables)
    yield "JSON: " + " ".join(as_json(run))
    yield from (f"{name} rows: " + " ".join(run.rows(name)[0]) for name in run.tables if run.rows(name))
    yield "config: " + " ".join([*keys_of(StudyConfig), *keys_of(Terms, "league.")])
    for game in map(find_game, game_names()):
        yield f"{game.name} config: " + " ".join(keys_of(game.settings_type))
        yield f"{game.name} actions: " + ", ".join(game.view_type._MENU)
        yield from (
            f"{game.name} {role}: {public_names(getattr(game, f'{role}_type'))}"
            for role in ("opening", "view", "result")
        )
    yield from commands_of(typer.main.get_command(app), "arena")
    yield from (f"{' '.join(route.methods)} {route.path}" for route in make_app(league).routes)
    yield "export: " + " ".join(grade_rows(league)[0])


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(FIXTURES, tmp_path / "stored")


def test_the_public_surface_is_as_promised(stored):
    """Names may be added (ARENA_REWRITE_SURFACE=1 pytest), but a released one is never taken away."""
    text = "".join(
        f"{line.rstrip()}\n"
        for line in surface(League(stored / "league"), arena.open_run(stored / "evolution"))
    )
    if os.environ.get("ARENA_REWRITE_SURFACE"):
        (TESTS / "surface.txt").write_text(text, encoding="utf-8")
    assert text == (TESTS / "surface.txt").read_text(encoding="utf-8")
    assert all(getattr(arena, name) is not None for name in arena.__all__)


@pytest.mark.parametrize("name", ["evolution", "tournament"])
def test_a_run_of_format_1_opens_whole_and_plays_the_same_again(stored, name):
    run = arena.open_run(stored / name)
    assert run.leaderboard["name"].tolist() == [
        line.split(",")[1] for line in (run.folder / "leaderboard.csv").read_text().splitlines()[1:]
    ]
    assert write_report(run).stat().st_size > 0
    assert {hand.check().status for hand in read_hands(history_file(run.folder))} == {"matched"}
    again = arena.rerun(run.folder, workers=1, progress=False)
    assert again.champion == run.champion and again.leaderboard["mean"].tolist() == pytest.approx(
        run.leaderboard["mean"].tolist()
    )


def test_a_checkpoint_and_a_genome_of_format_1_can_be_played_on(stored, play):
    assert arena.resume(stored / "tournament", hands=400, progress=False).hands == 800
    assert play([stored / "evolution" / "champion.yaml", "caller"], 200).rows("faults") == []


@needs_sandbox
def test_a_league_of_format_1_opens_whole_and_plays_on(stored):
    league = League(stored / "league")
    assert [(row["name"], row["status"], row["mean"]) for row in grade_rows(league)] == [
        ("raiser", "ranked", 75),
        ("folder", "ranked", -75),
        ("broken", "failed", None),
    ]
    enter(league, "newcomer", RAISER)
    assert play_league(league) == 2
