"""Compiles a bot's marked methods into C functions, cached until the bot or Arena changes."""

import inspect
import types
import warnings
from pathlib import Path
from typing import Any, NamedTuple

import numba
from numba.core.ccallback import CFunc

from arena.compiling.cache import digest, source_digest
from arena.compiling.kernel import find_field
from arena.compiling.pointers import array_caster, caster
from arena.compiling.record_view_types import NO_WRAPPERS, define_type, record_view_type
from arena.compiling.record_views import Slot
from arena.compiling.stored_code import stored_c_function
from arena.errors import ArenaError
from arena.games.game import AnyGame
from arena.hosts.compiled import entry_points
from arena.hosts.compiled.compile_errors import explain_compile_error
from arena.hosts.compiled.pipeline import AS_PYTHON
from arena.hosts.compiled.portable import PortableCode
from arena.hosts.compiled.translation import Translation
from arena.players.bot import Bot
from arena.players.declarations import Declaration
from arena.players.spec import BotSpec, has_words, place_of
from arena.players.trees.declaration import Tree

_compiled: dict[str, dict[str, Any]] = {}


class CompiledBot(NamedTuple):
    """A bot's machine code, and what went into it."""

    addresses: dict[str, int]
    """Of each compiled method, by its name."""
    key: str
    translation: Translation


def compile_methods(spec: BotSpec, game: AnyGame, portable: PortableCode | None = None) -> CompiledBot:
    """`portable` takes the place of the cache folder."""
    translation = Translation()
    members = _members_used(spec, translation)
    shown: dict[str, Any] = {"act": game.view_type, "begin": game.opening_type, "hand_over": game.result_type}
    key = digest(
        compiler_digests(game),
        spec.compiled_methods,
        spec.state_layout.descr,
        list(spec.memories),
        translation.dependencies,
    )
    if key not in _compiled:
        for copy in translation.copies.values():
            copy.__qualname__ += f"_{key}"  # machine code is linked by name, across all bots
        bot_type = define_type(f"Bot_{key}", spec.state_layout.itemsize, _slots(spec), members, AS_PYTHON)
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", numba.NumbaWarning)
                _compiled[key] = {
                    name: _entry_point(
                        name, members[name], bot_type, record_view_type(shown[name]), key, portable
                    )
                    for name in spec.compiled_methods
                }
        except ArenaError:
            raise
        except Exception as error:  # numba raises many kinds for code that it can't handle
            raise explain_compile_error(error, spec, game, list(translation.copies)) from error
    addresses = {name: function.address for name, function in _compiled[key].items()}
    return CompiledBot(addresses, key, translation)


def compiler_digests(game: AnyGame) -> list[str]:
    files = __file__, entry_points.__file__, inspect.getfile(type(game))
    return [game.view_type.__qualname__, *(source_digest(Path(file)) for file in files)]


def names_mentioned(spec: BotSpec) -> set[str]:
    """By its compiled methods, and all that they call."""
    translation = Translation()
    if spec.compiled_methods:
        _members_used(spec, translation)
    return translation.names


def _members_used(spec: BotSpec, translation: Translation) -> dict[str, Any]:
    """The methods, properties and constants that the compiled methods reach through `self`."""
    members: dict[str, Any] = {}
    seen = set(spec.state_layout.names or ())
    for name, gene in spec.genes.items():
        if has_words(gene):
            members[name] = property(_word_getter(translation.constant(gene.options), gene.size, name))
        elif isinstance(gene, Tree):
            members[name] = translation.function(gene.method_over(_program_field(name)))
    arrays = {name: (each.dtype, each.dimensions) for name, each in spec.arrays.items()}
    arrays |= {name: (gene.for_bot(0).dtype, len(gene.shape)) for name, gene in spec.array_genes.items()}
    for name, (dtype, dimensions) in arrays.items():
        members[name] = property(_array_getter(place_of(name), array_caster(dtype, dimensions)))
        translation.dependencies.append((name, dtype.descr))
    translation.names.update(spec.compiled_methods)
    while pending := sorted(translation.names - seen):
        seen.update(pending)
        for name in pending:
            member = (
                spec.settings[name] if name in spec.settings else inspect.getattr_static(spec.bot, name, None)
            )
            if member is Bot.explain:
                members[name] = _say_nothing
            elif inspect.isfunction(member):
                members[name] = translation.function(member)
            elif isinstance(member, property):
                members[name] = property(translation.function(member.fget))
            elif name in spec.settings or not (member is None or isinstance(member, Declaration)):
                members[name] = property(_constant_getter(translation.constant(member)))
            if name in members:
                translation.dependencies.append(name)
    translation.attributes &= set(dir(spec.bot)) - {*spec.memories, "_draws"}
    return members


def _say_nothing(self: Any, *parts: Any) -> None:
    """A replay gets the reasons from the bot's plain self."""


def _constant_getter(value: Any) -> Any:
    return lambda self: value


def _array_getter(field: str, array_at: Any) -> Any:
    return lambda self: array_at(getattr(self, field))


def _word_getter(options: tuple[str, ...], size: int | None, name: str) -> Any:
    field = _index_field(name)
    if size is None:
        return lambda self: options[getattr(self, field)]
    return lambda self: [options[index] for index in getattr(self, field)]


def _index_field(name: str) -> str:
    return f"_index_of_{name}"


def _program_field(name: str) -> str:
    return f"_program_of_{name}"


def _slots(spec: BotSpec) -> dict[str, Slot]:
    slots = {}
    for name in spec.state_layout.names or ():
        field, offset = find_field(spec.state_layout, name)
        if isinstance(spec.genes.get(name), Tree):
            slots[_program_field(name)] = Slot(offset, field, writable=True)  # it holds the stack too
            continue
        attribute = _index_field(name) if name in spec.genes and has_words(spec.genes[name]) else name
        slots[attribute] = Slot(offset, field, writable=name in spec.memories or name == "_draws")
    return slots


def _entry_point(
    name: str, method: Any, bot_type: Any, view_type: Any, key: str, portable: PortableCode | None
) -> Any:
    template = entry_points.call_act if name == "act" else entry_points.call_hook
    filled = {
        "method": numba.njit(**AS_PYTHON, **NO_WRAPPERS)(method),
        "as_bot": caster(bot_type),
        "as_view": caster(view_type),
    }
    function = types.FunctionType(template.__code__, vars(entry_points) | filled, name)
    function.__qualname__ = f"{name}_{key}"
    signature = numba.int64(numba.int64, numba.int64)
    if portable is None:
        return stored_c_function(function, signature, f"bot-{key}")
    entry_point = CFunc(function, (signature.args, signature.return_type), {}, {})
    portable.serve(entry_point)
    entry_point.compile()
    return entry_point
