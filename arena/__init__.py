"""Arena: a master dealer for card-playing bots.

Everything public is named in __all__: the names in public.py, and in each game's public.py. Each is
imported on first use, because numba, pandas and DEAP are slow to load.
"""

import re
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from arena.games.blackjack.public import *
    from arena.games.brag.public import *
    from arena.games.chemin_de_fer.public import *
    from arena.games.draw.public import *
    from arena.games.duel.public import *
    from arena.games.holdem.public import *
    from arena.games.kuhn.public import *
    from arena.games.leduc.public import *
    from arena.games.pennies.public import *
    from arena.games.pontoon.public import *
    from arena.public import *
else:
    _PACKAGE = Path(__file__).parent
    _HOMES = {
        name: module
        for file in [_PACKAGE / "public.py", *_PACKAGE.glob("games/*/public.py")]
        for module, name in re.findall(r"^from (\S+) import \w+ as (\w+)$", file.read_text("utf-8"), re.M)
    }
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'arena' has no attribute {name!r}")
        return globals().setdefault(name, getattr(import_module(_HOMES[name]), name))

    def __dir__() -> list[str]:
        return __all__
