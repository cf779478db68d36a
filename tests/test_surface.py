"""The public surface is pinned, in surface.txt."""

import inspect
import json
import os

import typer
from fastapi.testclient import TestClient
from support import TESTS, arena_command, keys_of

import arena
from arena.cli.main import app
from arena.config.document import preset_files
from arena.evolution.studies.config import StudyConfig
from arena.games import toolkit
from arena.games.registry import find_game, game_names
from arena.kinds.reporting import as_json
from arena.league.config import LeagueOptions
from arena.league.grading import grade_rows
from arena.league.store import League
from arena.league.web import make_app
from arena.learning.blackjack import config as blackjack
from arena.learning.chemin_de_fer import learner as chemin_de_fer
from arena.runs.storage.run import game_tables_in
from arena.solving.config import Exploit, Solving

LEARNING = {"blackjack": blackjack.Learning, "chemin-de-fer": chemin_de_fer.Learning}
AUTHORS_HOOKS = {"_MENU", "_SYNONYMS", "_choices", "_menu_action", "_read", "_key", "_bucket", "_history"}
PRINTING = [
    "odds holdem AsKd --against QsQh",
    "odds brag Ah4s2d --against QsQh3c",
    "odds draw 8s8dAh5c3c",
    "odds blackjack 10 6 --against 5",
    "odds blackjack --against 5",
    "odds chemin-de-fer",
    "odds duel",
    "odds duel --sum 15 --showing 12 --matches 2 --bot counter --bot counter --workers 1",
    "learn blackjack --hands 1000 --workers 1",
    "learn chemin-de-fer --hands 1000 --workers 1",
    "check honest --game kuhn --hands 400",
    "replay stored/tournament",
    "replay stored/tournament --verify",
    "leaks stored/tournament --bot nervous",
    "solve kuhn",
    "exploit honest --game kuhn --seed 1 --workers 1 --set tournament.hands=400",
    "list kuhn",
    "league evidence stored/league",
]


def commands_of(command, name):
    yield f"{name}: " + " ".join(
        option for each in command.params for option in each.opts if option[0] == "-"
    )
    for own, each in getattr(command, "commands", {}).items():
        yield from commands_of(each, f"{name} {own}")


def public_names(kind):
    return " ".join(name for name in dir(kind) if name[0] != "_")


def members_of(kind):
    return sorted({*dir(kind), *kind.__annotations__})


def printed(line):
    return json.loads(arena_command(*line.split(), "--json").stdout)


def json_keys(value, prefix=""):
    if isinstance(value, list):
        yield from json_keys(value[0], prefix) if value else ()
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield from list(json_keys(inner, f"{prefix}{key}.")) or [prefix + key]


def game_surface(game):
    view = arena.spot(game.name)
    yield f"{game.name} observation: {len(view.observation()['observation'])} numbers"
    yield f"{game.name} features: " + ", ".join(view.feature_names())
    for bot in printed(f"list {game.name}")["bots"]:
        yield f"{game.name} bot {bot['name']}: " + " ".join([*bot["genes"], *bot["settings"]])
    config = {"game": game.name, "pool": [{"bot": game.usual_bot or "honest", "count": 2}], "seed": 1}
    run = arena.tournament(config | {"tournament": {"hands": 4000}}, workers=1, progress=False)
    for name in [table.name for table in game_tables_in(run)]:
        yield f"{game.name} {name} rows: " + ", ".join(run.rows(name)[0])


def surface(league, run):
    yield "arena: " + " ".join(arena.__all__)
    yield "toolkit: " + " ".join(toolkit.__all__)
    yield "Game: " + " ".join(sorted({*public_names(toolkit.Game).split(), *toolkit.Game.__annotations__}))
    yield "a game's view defines: " + " ".join(
        filter(AUTHORS_HOOKS.__contains__, members_of(toolkit.Decision))
    )
    yield "a game's table has: " + " ".join(
        toolkit.table_layout(view=toolkit.layout(*toolkit.COMMON_FIELDS)).names
    )
    yield "its view has: " + " ".join(name for name, *_ in toolkit.COMMON_FIELDS)
    for kind in (
        toolkit.Rules,
        toolkit.Unit,
        toolkit.Transcript,
        toolkit.Place,
        toolkit.Scene,
        toolkit.Finding,
    ):
        yield f"{kind.__name__}: " + " ".join(inspect.signature(kind).parameters)
    yield "State: " + public_names(arena.State)
    yield "Run: " + public_names(run)
    yield "tables: " + " ".join(run.tables)
    yield "JSON: " + " ".join(as_json(run))
    yield from (f"{name} rows: " + " ".join(run.rows(name)[0]) for name in run.tables if run.rows(name))
    yield "config: " + " ".join([*keys_of(StudyConfig), *keys_of(LeagueOptions, "league.")])
    yield "solving config: " + " ".join([*keys_of(Exploit, "exploit."), *keys_of(Solving, "solving.")])
    for game in map(find_game, game_names()):
        yield f"{game.name} config: " + " ".join(keys_of(game.settings_type))
        yield f"{game.name} actions: " + ", ".join(game.view_type._MENU)
        yield from (
            f"{game.name} {role}: {public_names(getattr(game, f'{role}_type'))}"
            for role in ("opening", "view", "result")
        )
        yield from game_surface(game)
    yield from (
        f"learn {name} config: " + " ".join(keys_of(model, "learning.")) for name, model in LEARNING.items()
    )
    yield "presets: " + " ".join(preset_files())
    yield from (f"{line} --json: " + " ".join(dict.fromkeys(json_keys(printed(line)))) for line in PRINTING)
    yield from commands_of(typer.main.get_command(app), "arena")
    yield from (f"{' '.join(route.methods)} {route.path}" for route in make_app(league).routes)
    yield "standings: " + " ".join(json_keys(TestClient(make_app(league)).get("/api/standings").json()))
    yield "export: " + " ".join(grade_rows(league)[0])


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
