"""Saves a solution or a reply as a folder that is a bot, and loads one.

A strategy file is a zip of NumPy arrays, with no pickle. Its `about` array is JSON: the `format`, the
`kind` of strategy, and the `game`, the `structure` of betting and the numbers of `seats` that it can play.
Under house rules, `rules` has those in words.
"""

import json
import zipfile
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np

from arena.compiling.kernel import Array
from arena.errors import ArenaError
from arena.games.buckets import RUNOUT
from arena.games.ruleset import Ruleset
from arena.players.bot import Bot
from arena.players.declarations import SharedArray
from arena.solving.betting_tree import bets_in_antes, starts_blind, structure_of
from arena.solving.equilibria.following import SAVED_NODE, SOLUTION
from arena.solving.equilibria.grouped_playing import GroupedStrategy, TreeOrGroupedStrategy
from arena.solving.equilibria.playing import TreeStrategy
from arena.solving.ranges.playing import RangeReply
from arena.solving.replies.learning import GroupedReply, LearnedReply
from arena.solving.replies.local import LocalReply
from arena.solving.small.keyed import KeyedStrategy
from arena.solving.strategy_checks import (
    grouped_problem,
    keyed_problem,
    learned_problem,
    ranges_problem,
    tree_problem,
)
from arena.whole_files import replacing

FORMAT_VERSION = 2
"""Format 2 added buckets at RUNOUT detail, and groups of lines. Other files are still in format 1."""
FILE_NAME = "strategy.npz"
TREE, KEYED, LEARNED, LOCAL, RANGES = "tree", "keyed", "learned", "local", "ranges"
GROUPED, GROUPED_REPLY = "grouped", "grouped reply"
MAX_BYTES, MAX_GROWTH = 200_000_000, 20
"""A file may unpack to the first, or to the second times its own size. A large solution grows less."""


class _Kind(NamedTuple):
    """A kind of strategy: its bot, the type and dimensions of each array, and what finds fault with them."""

    bot: type[Bot]
    arrays: dict[str, tuple[Any, int]]
    problem: Callable[..., str | None] | None = None


_KINDS = {
    TREE: _Kind(
        TreeStrategy,
        {"solutions": (SOLUTION, 1), "nodes": (SAVED_NODE, 1), "chances": (np.uint8, 1)},
        tree_problem,
    ),
    KEYED: _Kind(KeyedStrategy, {"keys": (np.int64, 1), "chances": (np.float64, 2)}, keyed_problem),
    LEARNED: _Kind(LearnedReply, {"entries": (np.int64, 2)}, learned_problem),
    GROUPED: _Kind(GroupedStrategy, {"keys": (np.int64, 1), "roots": (np.uint8, 3)}, grouped_problem),
    GROUPED_REPLY: _Kind(GroupedReply, {"entries": (np.int64, 2)}, learned_problem),
    LOCAL: _Kind(LocalReply, {}),
    RANGES: _Kind(RangeReply, {"entries": (np.int64, 2), "traits": (np.bool_, 1)}, ranges_problem),
}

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
    is_new = kind in (GROUPED, GROUPED_REPLY) or (kind == TREE and RUNOUT in arrays["solutions"]["detail"])
    facts = {"format": FORMAT_VERSION if is_new else 1, "kind": kind, "game": rulesets[0].game.name}
    if rules := rulesets[0].game.house_rules(rulesets[0].settings):
        facts["rules"] = rules
    if kind in (TREE, KEYED, RANGES):
        facts |= {
            "structure": structure_of(rulesets[0].settings),
            "seats": sorted({each.seats for each in rulesets}),
        }
    if kind == GROUPED:
        facts |= {
            "structure": structure_of(rulesets[0].settings),
            "bets": bets_in_antes(rulesets[0].settings),
        }
        for name, blind in (("seats", False), ("seats starting blind", True)):
            facts[name] = sorted({each.seats for each in rulesets if starts_blind(each.settings) == blind})
    # np.savez_compressed has only zlib, which leaves a solved strategy half as large again.
    with replacing(folder / FILE_NAME) as unfinished, zipfile.ZipFile(unfinished, "w") as archive:
        for key, array in {"about": np.array(json.dumps(facts)), **arrays}.items():
            member = zipfile.ZipInfo(f"{key}.npy")
            member.compress_type = zipfile.ZIP_LZMA if kind in (TREE, GROUPED) else zipfile.ZIP_DEFLATED
            with archive.open(member, "w", force_zip64=True) as stream:
                np.lib.format.write_array(stream, array, allow_pickle=False)


class _Saved(Bot):
    """What every saved strategy has: the tables at which it can play."""

    _facts: ClassVar[list[dict[str, Any]]]
    """Of each of its files."""

    @classmethod
    def _facts_for(cls, settings: Any) -> dict[str, Any]:
        return next(
            (each for each in cls._facts if each.get("structure") in (None, structure_of(settings))), {}
        )

    @classmethod
    def _suits(cls, bred_for: Any, played: Any) -> bool:
        """It has a solution for each table that it doesn't refuse, as far as its facts go."""
        facts = cls._facts_for(played.settings)
        if "bets" in facts:
            return True
        return (
            bool(bred_for.settings == played.settings)
            if "seats" in facts
            else super()._suits(bred_for, played)
        )

    @classmethod
    def _refusal(cls, conditions: Any) -> str | None:
        if refusal := super()._refusal(conditions):
            return refusal
        settings, seats = conditions.settings, conditions.seats
        facts = cls._facts_for(settings)
        if not facts:
            made_for = " or ".join(each["structure"] for each in cls._facts)
            return f"was made for the {made_for} structure, and can't play {structure_of(settings)}"
        # Its rows don't know the limit, so under a higher one it would bluff with all of that.
        if "bets" in facts and facts["bets"] != bets_in_antes(settings):
            return "was made for bets of {:g} to {:g} antes, and can't play others".format(*facts["bets"])
        known = facts.get("seats", [seats])
        if starts_blind(settings):
            known = facts.get("seats starting blind", known)
        if not known:
            return f"wasn't made for betting.start_blind: {str(starts_blind(settings)).lower()}"
        if seats not in known:
            *others, last = map(str, known)
            sizes = f"{', '.join(others)} or {last}" if others else last
            return f"was made for {sizes} seats, and can't play at {seats}"
        return None


def strategy_bot(path: Path, *others: Path) -> type[Bot]:
    bots: list[Any] = [_one_strategy(each) for each in (path, *others)]
    if not others:
        return bots[0]
    facts = [bot._facts[0] for bot in bots]
    made_for = sorted((each["kind"], each.get("structure")) for each in facts)
    if made_for != [(GROUPED, "traditional"), (TREE, "bell")]:
        raise ArenaError("Only a solution of Bell's brag and one of traditional brag can be loaded together.")
    return type(
        "Strategies",
        (TreeOrGroupedStrategy, _Saved),
        _members(bots[1]) | _members(bots[0]) | {"_facts": facts},
    )


def _members(bot: Any) -> dict[str, Any]:
    return {
        name: vars(bot)[name] for name in (*_KINDS[bot._facts[0]["kind"]].arrays, "game", "home", "_made_for")
    }


def _one_strategy(path: Path) -> type[Bot]:
    try:
        facts = json.loads(str(_read(path, ["about"])["about"]))
        if facts["format"] > FORMAT_VERSION:
            raise ArenaError(
                f"{path} was written by a newer Arena, in format {facts['format']}: upgrade to play it."
            )
        kind, game = _KINDS[facts["kind"]], facts["game"]
    except (KeyError, TypeError, ValueError):
        raise ArenaError(f"{path} isn't a strategy file: it doesn't say what it holds.") from None
    contents = _Contents(path, kind)
    members = {name: SharedArray(partial(contents.get, name), *shape) for name, shape in kind.arrays.items()}
    about = {"game": game, "_facts": [facts], "home": path.parent, "_made_for": str(facts.get("rules", ""))}
    return type(kind.bot.__name__, (kind.bot, _Saved), members | about)


class _Contents:
    """A file's arrays, which are read and checked when the first is needed."""

    def __init__(self, file: Path, kind: _Kind) -> None:
        self._file, self._kind = file, kind

    def get(self, name: str) -> Array:
        return self._arrays[name]

    @cached_property
    def _arrays(self) -> dict[str, Array]:
        arrays = _read(self._file, list(self._kind.arrays))
        for name, (dtype, dimensions) in self._kind.arrays.items():
            if arrays[name].ndim != dimensions or not np.can_cast(arrays[name].dtype, dtype):
                raise ArenaError(f"{self._file} is damaged: its array {name} has the wrong type or shape.")
        if self._kind.problem and (problem := self._kind.problem(**arrays)):
            raise ArenaError(f"{self._file} is damaged: {problem}.")
        return arrays


def _read(file: Path, names: list[str]) -> dict[str, Array]:
    try:
        with np.load(file, allow_pickle=False) as saved:
            size = sum(member.file_size for member in saved.zip.infolist())
            limit = max(MAX_BYTES, MAX_GROWTH * file.stat().st_size)
            if size <= limit:
                return {name: saved[name] for name in names}
    except FileNotFoundError:
        raise ArenaError(f"There is no file {file}.") from None
    except Exception as error:  # each layer of the file has its own kind
        raise ArenaError(f"{file} is damaged, or isn't a strategy file: {error}") from error
    raise ArenaError(f"{file} would unpack to {size // 10**6:,} MB, and the limit is {limit // 10**6:,} MB.")
