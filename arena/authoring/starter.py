"""Writes a first bot."""

import keyword
import re
from pathlib import Path

from arena.errors import ArenaError
from arena.games.registry import find_game
from arena.locations import BUILT_IN_BOTS


def write_starter(name: str, game: str) -> Path:
    starter = BUILT_IN_BOTS / find_game(game).name.replace("-", "_") / "_starter.py"
    if not starter.is_file():
        raise ArenaError(f"{game} has no starter bot.")
    file = Path(name if name.endswith(".py") else f"{name}.py")
    text = starter.read_text(encoding="utf-8")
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
