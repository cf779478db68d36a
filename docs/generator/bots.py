"""The built-in bots and presets, as `arena list` has them."""

from collections.abc import Iterable, Iterator

from arena.cli.listing import bots_of, presets
from arena.games.registry import find_game, game_names
from docs.generator.markdown import code, table


def page() -> Iterator[str]:
    yield "# Built-in bots and presets"
    yield (
        "Name a bot in any pool, or copy its file from `bots/`. A preset is a config in `configs/`, and its "
        "name stands for the file. `arena list GAME --json` also gives the values of genes and settings."
    )
    for game in game_names():
        yield from (f"## {game}", find_game(game).summary)
        yield table(
            ["bot", "plays", "genes", "settings"],
            (
                [code(bot["name"]), bot["summary"], _names(bot["genes"]), _names(bot["settings"])]
                for bot in bots_of(game)
            ),
        )
        own = [each for each in presets() if each["game"] == game]
        yield table(["preset", "does"], ([_command(each), each["summary"]] for each in own))


def _names(names: Iterable[str]) -> str:
    return ", ".join(map(code, names))


def _command(preset: dict[str, str]) -> str:
    game = f" {preset['game']}" * (preset["command"] == "learn")
    return code(f"arena {preset['command']}{game} {preset['name']}")
