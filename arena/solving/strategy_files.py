"""Saves a solution or a reply as a folder that is a bot, and loads one.

A strategy file is a zip of NumPy arrays, with no pickle. Its `about` array is JSON: the `format`, the
`kind` of strategy, and the `game`, the `structure` of betting and the numbers of `seats` that it can play.
"""

import json
import zipfile
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from arena.compiling.kernel import Array
from arena.errors import ArenaError
from arena.games.ruleset import Ruleset
from arena.players.bot import Bot
from arena.players.declarations import SharedArray
from arena.solving.equilibria.following import SAVED_NODE, SOLUTION
from arena.solving.equilibria.playing import TreeStrategy
from arena.solving.replies.learning import LearnedReply
from arena.solving.replies.local import LocalReply
from arena.solving.small.keyed import KeyedStrategy

FORMAT_VERSION = 1
FILE_NAME = "strategy.npz"
TREE, KEYED, LEARNED, LOCAL = "tree", "keyed", "learned", "local"
_KINDS: dict[str, tuple[type[Bot], dict[str, tuple[Any, int]]]] = {
    TREE: (TreeStrategy, {"solutions": (SOLUTION, 1), "nodes": (SAVED_NODE, 1), "chances": (np.uint8, 1)}),
    KEYED: (KeyedStrategy, {"keys": (np.int64, 1), "chances": (np.float64, 2)}),
    LEARNED: (LearnedReply, {"entries": (np.int64, 2)}),
    LOCAL: (LocalReply, {}),
}
"""Each kind's bot, and the type and the dimensions of each of its arrays."""

_BOT_FILE = '''from pathlib import Path

from arena import load_strategy


class {name}(load_strategy(Path(__file__).with_name("{file}"))):
    """{about}"""
'''


def save_strategy(
    folder: Path, kind: str, arrays: Mapping[str, Array], rulesets: Sequence[Ruleset], name: str, about: str
) -> None:
    """`name` and `about` are the bot's class and docstring. The strategy's file is the last to appear."""
    folder.mkdir(exist_ok=True)
    (folder / "bot.py").write_text(_BOT_FILE.format(name=name, file=FILE_NAME, about=about), encoding="utf-8")
    facts = {"format": FORMAT_VERSION, "kind": kind, "game": rulesets[0].game.name}
    if kind in (TREE, KEYED):
        facts |= {
            "structure": structure_of(rulesets[0].settings),
            "seats": sorted({each.seats for each in rulesets}),
        }
    # np.savez_compressed has only zlib, which leaves a solved strategy half as large again.
    with zipfile.ZipFile(unfinished := folder / f"{FILE_NAME}.partial", "w") as archive:
        for key, array in {"about": np.array(json.dumps(facts)), **arrays}.items():
            member = zipfile.ZipInfo(f"{key}.npy")
            member.compress_type = zipfile.ZIP_LZMA if kind == TREE else zipfile.ZIP_DEFLATED
            with archive.open(member, "w", force_zip64=True) as stream:
                np.lib.format.write_array(stream, array, allow_pickle=False)
    unfinished.replace(folder / FILE_NAME)


def structure_of(settings: Any) -> str | None:
    return getattr(getattr(settings, "betting", None), "structure", None)


class _Saved(Bot):
    """What every saved strategy has: the tables at which it can play."""

    _facts: ClassVar[dict[str, Any]]

    @classmethod
    def _refusal(cls, settings: Any, seats: int) -> str | None:
        made_for, given = cls._facts.get("structure"), structure_of(settings)
        if made_for and made_for != given:
            return f"was made for the {made_for} structure, and can't play {given}"
        if seats not in (known := cls._facts.get("seats", [seats])):
            *others, last = map(str, known)
            sizes = f"{', '.join(others)} or {last}" if others else last
            return f"was made for {sizes} seats, and can't play at {seats}"
        return None


def strategy_bot(path: Path) -> type[Bot]:
    try:
        facts = json.loads(str(_read(path, "about")))
        if facts["format"] > FORMAT_VERSION:
            raise ArenaError(
                f"{path} was written by a newer Arena, in format {facts['format']}: upgrade to play it."
            )
        (base, arrays), game = _KINDS[facts["kind"]], facts["game"]
    except (KeyError, TypeError, ValueError):
        raise ArenaError(f"{path} isn't a strategy file: it doesn't say what it holds.") from None
    members = {name: SharedArray(partial(_read, path, name), *shape) for name, shape in arrays.items()}
    return type(base.__name__, (base, _Saved), members | {"game": game, "_facts": facts, "home": path.parent})


def _read(file: Path, name: str) -> Array:
    try:
        with np.load(file, allow_pickle=False) as saved:
            return saved[name]
    except FileNotFoundError:
        raise ArenaError(f"There is no file {file}.") from None
    except Exception as error:  # each layer of the file has its own kind
        raise ArenaError(f"{file} is damaged, or isn't a strategy file: {error}") from error
