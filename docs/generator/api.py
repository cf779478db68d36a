"""The public names of `arena` and of the game toolkit."""

import inspect
import re
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import Any

import arena
from arena.api import Options
from arena.compiling.record_views import RecordView
from arena.games import toolkit
from arena.games.betting.views import Move, Shown
from arena.games.registry import find_game, game_names
from arena.games.views import Decision, PublicRecord, Result, Seated
from arena.players.declarations import Declaration
from arena.runs.storage.run import StoredRun
from docs.generator.markdown import code, docstring_of, paragraphs, source_of, table

UNEXPLAINED = "It has no docstring."
_SHARED_VIEWS = [
    *(Seated, Decision, Result, PublicRecord),
    *(arena.BettingOpening, arena.BettingView, arena.BettingResult, Move, Shown),
]
_NOT_MADE_BY_HAND = (
    *(arena.Action, arena.ArenaError, arena.Run, arena.State),
    *(toolkit.Game, toolkit.Hand, toolkit.Section, toolkit.Twist),
)
_INTERNAL = {
    "Game": "new_table common offset_of compiled_rules compiled_redeal addresses history new_luck_cache "
    "compiled_prefetch compiled_show_cards gaps_in_view extends solvable for_settings with_twist "
    "house_rules raise_any_failure",
    "Section": "model_config",
}
"""Members that only Arena uses."""
_FOR_GAMES = ["_MENU", "_SYNONYMS", "_menu_action", "_choices", "_key", "_history", "_bucket"]


def api_page() -> Iterator[str]:
    yield "# Python API"
    yield (
        "These are the names in `arena`, besides [the views](views.md). They, "
        "[the game toolkit](toolkit.md) and what this manual describes are public. The rest may change."
    )
    yield from _names_in(
        arena, [name for name in vars(arena)["__all__"] if not _is_view(getattr(arena, name))]
    )
    yield from ("## Options", paragraphs(Options.__doc__))
    options = source_of(Options.__module__)["Options"].members
    yield table(["keyword", "meaning"], ([code(key), each.docstring.value] for key, each in options.items()))


def toolkit_page() -> Iterator[str]:
    yield "# Game toolkit"
    yield (
        "The names in `arena.games.toolkit`, for [a twist](../how-to/change-the-rules.md) or "
        "[a whole game](../how-to/add-a-game.md)."
    )
    yield from _names_in(toolkit, toolkit.__all__)
    yield from ("## What a view defines", "A game's subclass of `Decision` may define these.")
    yield _members(Decision, _FOR_GAMES)


def views_page() -> Iterator[str]:
    yield "# Views"
    yield (
        "A view is what a bot is shown: an *opening* in `begin`, a *decision* in `act`, and a *result* in "
        "`hand_over`. It holds only what its seat may know. Each table lists what its class adds."
    )
    yield "## Shared by several games"
    listed: list[type] = []
    yield from _views(_SHARED_VIEWS, listed)
    for game in map(find_game, game_names()):
        yield f"## {game.name}"
        yield from _views([game.opening_type, game.view_type, game.result_type], listed)


def _views(kinds: Iterable[type], listed: list[type]) -> Iterator[str]:
    """A member is described once, under the first class that has it."""
    for kind in (each for each in kinds if each not in listed):
        bases = [each for each in listed if issubclass(kind, each)]
        nearest = [each for each in bases if not any(each in other.__mro__[1:] for other in bases)]
        added = [name for name in _public(kind) if not any(name in _public(each) for each in bases)]
        sentences = [paragraphs(kind.__doc__)]
        if nearest:
            sentences.append(f"It has all that is in {' and '.join(map(_link, nearest))}.")
        for other in listed:
            if same := [name for name in added if _owner(other, name) is _owner(kind, name)]:
                sentences.append(f"It also has {', '.join(map(code, same))}, as in {_link(other)}.")
                added = [name for name in added if name not in same]
        yield from (f"### {kind.__name__}", " ".join(sentences).strip(), _members(kind, added))
        listed.append(kind)


def _link(kind: type) -> str:
    return f"[{kind.__name__}](#{kind.__name__.lower()})"


def _owner(kind: type, name: str) -> type | None:
    return next(
        (
            base
            for base in reversed(kind.__mro__)
            if name in vars(base).get("_declared", ()) or name in vars(base)
        ),
        None,
    )


def _names_in(module: ModuleType, names: Iterable[str]) -> Iterator[str]:
    values = {name: getattr(module, name) for name in sorted(names, key=str.lower)}
    functions = {name: each for name, each in values.items() if callable(each) and not inspect.isclass(each)}
    classes = {name: each for name, each in values.items() if inspect.isclass(each) and each is not Any}
    yield "## Functions"
    for name, function in functions.items():
        yield from (
            f"### {name}",
            code(name + _signature(function)),
            paragraphs(function.__doc__) or UNEXPLAINED,
        )
    yield "## Classes"
    for name, kind in classes.items():
        yield f"### {name}"
        if kind not in _NOT_MADE_BY_HAND and not _is_view(kind):
            yield code(name + _signature(kind))
        yield paragraphs(kind.__doc__) or UNEXPLAINED
        yield "See [the views](views.md)." if _is_view(kind) else _members(kind, _for_users(kind))
    yield "## Constants"
    constants = [name for name in values if name not in functions | classes]
    yield table(["name", "meaning"], ([code(name), _constant(module, name)] for name in constants))


def _constant(module: ModuleType, name: str) -> str:
    imports = source_of("arena.api").parent if module is arena else source_of(module.__name__)
    docstring = imports[name].docstring
    return paragraphs(docstring and docstring.value)


def _is_view(value: Any) -> bool:
    return inspect.isclass(value) and issubclass(value, RecordView)


def _for_users(kind: type) -> list[str]:
    """A declaration's instances are used only by Arena, which leaves its other constructors."""
    names = _public(kind)
    if issubclass(kind, Declaration):
        return [name for name in names if isinstance(vars(kind).get(name), classmethod | staticmethod)]
    return names


def _public(kind: type) -> list[str]:
    """In the order of their source. A view or a run also has its bases' members, which come first."""
    bases = [base for base in reversed(kind.__mro__) if issubclass(base, RecordView | StoredRun)] or [kind]
    names = (name for base in bases for name in source_of(base.__module__)[base.__name__].members)
    internal = _INTERNAL.get(kind.__name__, "").split()
    return [name for name in dict.fromkeys(names) if name[0] != "_" and name not in internal]


def _members(kind: type, names: Iterable[str]) -> str:
    def shown(name: str) -> str:
        member = getattr(kind, name, None)
        return code(name + _signature(member) if inspect.isroutine(member) and callable(member) else name)

    return table(["member", "meaning"], ([shown(name), docstring_of(kind, name)] for name in names))


def _signature(function: Any) -> str:
    """Without types, which an editor shows."""
    parameters = inspect.signature(getattr(function, "py_func", function)).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    return re.sub(r"=<.*?>", "=...", str(inspect.Signature(bare)))
