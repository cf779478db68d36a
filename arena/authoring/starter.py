"""Writes a first bot."""

import keyword
import re
import sys
from pathlib import Path
from typing import Any

from arena.errors import ArenaError
from arena.games.registry import find_game
from arena.games.variants.base import VariantGame
from arena.locations import BUILT_IN_BOTS

_DISCARDING = [
    'if view.decision == "discard":',
    "    return view.discard(view.usual_discards)  # or a list of any one of view.cards",
]


def write_starter(name: str, game: str, discards: bool = False) -> Path:
    found = find_game(game)
    starter = BUILT_IN_BOTS / (found.extends or found.name).replace("-", "_") / "_starter.py"
    if not starter.is_file():
        raise ArenaError(f"{game} has no starter bot.")
    file = Path(name if name.endswith(".py") else f"{name}.py")
    text = starter.read_text(encoding="utf-8")
    text = _with_first_lines(text, _DISCARDING if discards else [])
    if isinstance(found, VariantGame):
        text = _for_twist(text, found, Path(game).stem)
    title = "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", file.stem))
    usable = title.isidentifier() and not keyword.iskeyword(title) and not re.search(rf"\b{title}\b", text)
    if file.stem == "arena":
        raise ArenaError("A file named arena.py would hide Arena itself. Choose another name.")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8") as stream:
            stream.write(text.replace("class Starter(", f"class {title if usable else 'MyBot'}("))
    except FileExistsError:
        raise ArenaError(f"{file} already exists, and is left as it is. Choose another name.") from None
    return file


def _for_twist(text: str, game: VariantGame[Any], module: str) -> str:
    """It names the twist, points to its facts, and makes its choice."""
    text = text.replace(f'game = "{game.extends}"', f'game = "{game.name}"')
    shown = [f"view.{name}" for name in game.facts if hasattr(game.view_type, name)]
    lines = [f"# This game also shows {' and '.join(shown)}."] if shown else []
    if game.twist and game.choice:
        lines.append(f'if view.decision == "{game.choice.name}":')
        space = vars(sys.modules[type(game.twist).__module__])
        action = next((name for name, each in space.items() if each is type(game.twist).choice), None)
        if action and module.isidentifier():
            text = text.replace("\n\n\nclass Starter", f"\nfrom {module} import {action}\n\n\nclass Starter")
            amount = "view.pot * view.quality / 100" if game.choice.most is None else "view.max_choice // 2"
            lines.append(
                f"    return {action}(min({amount}, view.max_choice))  # CALL makes the usual choice"
            )
        else:
            lines.append("    return CALL  # the usual choice")
    return _with_first_lines(text, lines)


def _with_first_lines(text: str, lines: list[str]) -> str:
    """They start its `act`."""
    added = "".join(f"        {line}\n" for line in lines)
    return re.sub(r"    def act\(.*\n", lambda head: head[0] + added, text)
