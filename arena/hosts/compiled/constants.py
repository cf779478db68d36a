"""Finds a bot that would play otherwise once compiled, since its plain code changes what was compiled in."""

import inspect
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from copy import deepcopy
from typing import Any

from arena.errors import ArenaError
from arena.hosts.bytecode import uses_in
from arena.hosts.compiled.compile_errors import refusal_at
from arena.hosts.compiled.translation import Translation, code_of, fingerprint
from arena.players.bot import Bot
from arena.players.methods import METHODS
from arena.players.spec import BotSpec

_ABSENT = object()


def refuse_changing_constants(spec: BotSpec, translation: Translation) -> None:
    """By reading its plain code, so that a change is found however seldom it is made."""
    for name, file, line, is_changed in _uses(spec, translation):
        if is_changed:
            raise _refusal(spec, name, file, line)


@contextmanager
def watching_constants(spec: BotSpec, translation: Translation) -> Iterator[None]:
    """Finds the changes that reading can't, such as those made under another name."""
    if not any(_plain_code(spec)):
        yield
        return
    with _with_copies_of_data(spec):
        before = _fingerprints(spec, translation)
        try:
            yield
        finally:  # a change explains any other difference
            after = _fingerprints(spec, translation)
            if changed := [name for name in before if before[name] != after[name]]:
                first = next(_plain_code(spec))
                places = [use[:3] for use in _uses(spec, translation) if use[0] in changed]
                place = places[0] if places else (changed[0], first.co_filename, first.co_firstlineno)
                raise _refusal(spec, *place)


def _refusal(spec: BotSpec, name: str, file: str, line: int) -> ArenaError:
    reason = f"its plain code changes {name}, which compiled code would read only once."
    return refusal_at(spec, file, line, f"{reason} Declare what changes as a Memory.")


def _plain_code(spec: BotSpec) -> Iterator[Any]:
    return code_of(spec.bot, [name for name in ("__init__", *METHODS) if name not in spec.compiled_methods])


def _uses(spec: BotSpec, translation: Translation) -> Iterator[tuple[str, str, int, bool]]:
    """The name, file and line of each plain use of what was compiled in, and whether it is a change."""
    variables = {name for name, space in translation.variables.items() if not inspect.ismodule(space[name])}
    for code in _plain_code(spec):
        for use in uses_in(code):
            is_variable = use.name in variables and (use.starts_at_a_global or not use.is_attribute)
            if is_variable or (use.is_attribute and use.name in translation.attributes):
                yield use.name, code.co_filename, use.line, use.changes


def _fingerprints(spec: BotSpec, translation: Translation) -> dict[str, object]:
    values = {name: inspect.getattr_static(spec.bot, name) for name in translation.attributes}
    values |= {name: space.get(name) for name, space in translation.variables.items()}
    return {name: fingerprint(value) for name, value in values.items() if not inspect.ismodule(value)}


@contextmanager
def _with_copies_of_data(spec: BotSpec) -> Iterator[None]:
    """So that the bot's modules and classes start a run the same, whether or not it has just been tried."""
    classes = [each for each in spec.bot.__mro__ if each not in Bot.__mro__]
    owners: list[Any] = [*classes, *filter(None, dict.fromkeys(map(inspect.getmodule, classes)))]
    names = {name for code in _plain_code(spec) for name in code.co_names if not name.startswith("__")}
    copies: dict[int, Any] = {}
    with ExitStack() as stack:
        for owner in owners:
            for name in names:
                value = vars(owner).get(name, _ABSENT)
                stack.callback(_put_back, owner, name, value)
                if not (value is _ABSENT or callable(value) or hasattr(value, "__get__")):
                    with suppress(Exception):  # a module or an open file, say
                        setattr(owner, name, deepcopy(value, copies))
        yield


def _put_back(owner: Any, name: str, value: object) -> None:
    if vars(owner).get(name, _ABSENT) is value:
        return
    if value is _ABSENT:
        delattr(owner, name)
    else:
        setattr(owner, name, value)
