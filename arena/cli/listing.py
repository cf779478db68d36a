"""The command that lists what comes with Arena."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from arena.cli.options import JsonOption, print_result


def list_all(
    game: Annotated[str | None, Argument(help="Only this game, with its bots' genes and settings.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Lists the games, the built-in bots and the presets."""
    from arena.games.registry import find_game, game_names
    from arena.report.tables import TextTable

    games = [find_game(name) for name in ([game] if game else game_names())]
    listing = {
        "games": [{"name": each.name, "summary": each.summary} for each in games],
        "bots": [bot for each in games for bot in bots_of(each.name)],
        "presets": [preset for preset in presets() if preset["game"] in {each.name for each in games}],
    }
    columns = {
        "games": ["name", "summary"],
        "bots": ["name", "summary", "genes", "settings"] if game else ["game", "name", "summary"],
        "presets": ["name", "command", "summary"],
    }
    tables = (
        TextTable(
            name.capitalize(),
            keys,
            [[_text(row[key]) for key in keys] for row in listing[name]],
            (0, 1, 2, 3),
        )
        for name, keys in columns.items()
    )
    print_result(as_json, listing, tables)


def bots_of(game: str) -> list[dict[str, Any]]:
    from arena.players.bot import summary
    from arena.players.declarations import Gene, Setting
    from arena.players.finding import built_in_files, find_bot

    rows = []
    for name, file in built_in_files(game).items():
        found = find_bot(name, game, file.parent)
        about = summary(found.bot) if file.suffix == ".py" else _opening_comment(file)
        rows.append(
            {
                "game": game,
                "name": name,
                "summary": about,
                "genes": found.all_of(Gene),
                "settings": found.all_of(Setting),
            }
        )
    return rows


def presets() -> list[dict[str, Any]]:
    from arena.config.document import preset_files

    return [_preset(name, file) for name, file in preset_files().items()]


def _preset(name: str, file: Path) -> dict[str, Any]:
    from arena.config.document import read_document

    data = read_document(file, "config").data
    commands = {"learning": "learn", "solving": "solve", "study": "study", "evolution": "evolve"}
    command = next((commands[section] for section in commands if section in data), "tournament")
    return {"name": name, "game": data["game"], "command": command, "summary": _opening_comment(file)}


def _opening_comment(file: Path) -> str:
    return file.read_text(encoding="utf-8").splitlines()[0].removeprefix("# ")


def _text(value: Any) -> str:
    return ", ".join(value) if isinstance(value, dict) else str(value)
