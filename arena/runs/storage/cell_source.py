"""Writes a bot class from a notebook or a script out as a file that stands alone."""

import ast
import inspect
import linecache
import sys
import textwrap
from typing import Any

import arena


def standalone_source(bot: type) -> str | None:
    """The class, after the imports, constants, helpers and bases that it uses. None if one is missing."""
    parts: dict[str, str] = {}
    try:
        _add_definition(bot.__name__, bot, parts)
    except (LookupError, OSError, SyntaxError):
        return None
    imports = sorted(part for part in parts.values() if part.startswith(("import ", "from ")))
    definitions = [part for part in parts.values() if part not in imports]
    return "\n\n\n".join(["\n".join(imports), *definitions]) + "\n"


def _add_definition(name: str, value: Any, parts: dict[str, str]) -> None:
    functions = (
        [value] if inspect.isfunction(value) else list(filter(inspect.isfunction, vars(value).values()))
    )
    source = _class_source(value, functions) if inspect.isclass(value) else inspect.getsource(value)
    source = textwrap.dedent(source).rstrip()
    space = dict(functions[0].__globals__ if functions else vars(sys.modules[value.__module__]))
    for function in functions:
        space.update(inspect.getclosurevars(function).nonlocals)
    space.update({base.__name__: base for base in getattr(value, "__bases__", ())})
    parts[name] = ""  # so that a mention of itself ends here
    for node in ast.walk(ast.parse(source)):
        if (
            isinstance(node, ast.Name)
            and node.id in space
            and node.id not in parts
            and _is_read(node, functions)
        ):
            _add_name(node.id, space[node.id], value.__module__, parts)
    del parts[name]
    parts[name] = source


def _is_read(node: ast.Name, functions: list[Any]) -> bool:
    """A notebook's globals often share a name with a local variable or a class's attribute."""
    is_local = any(node.id in function.__code__.co_varnames for function in functions)
    return isinstance(node.ctx, ast.Load) and not is_local


def _add_name(name: str, value: Any, home: str, parts: dict[str, str]) -> None:
    public = name in dir(arena) and getattr(arena, name) is value
    if inspect.ismodule(value):
        parts[name] = f"import {value.__name__}" + (f" as {name}" if name != value.__name__ else "")
    elif public:
        parts[name] = f"from arena import {name}"
    elif getattr(value, "__module__", None) == home and (inspect.isclass(value) or inspect.isfunction(value)):
        _add_definition(name, value, parts)
    elif hasattr(value, "__name__") and getattr(value, "__module__", None):
        alias = f" as {name}" if name != value.__name__ else ""
        parts[name] = f"from {value.__module__} import {value.__name__}{alias}"
    elif _is_literal(value):
        parts[name] = f"{name} = {value!r}"
    else:
        raise LookupError(name)


def _is_literal(value: Any) -> bool:
    try:
        return bool(ast.literal_eval(repr(value)) == value)
    except (ValueError, SyntaxError):
        return False


def _class_source(bot: type, methods: list[Any]) -> str:
    """inspect can't find a class in a notebook's cell, but the class's methods know where they are."""
    if not methods:
        try:
            return inspect.getsource(bot)
        except TypeError:
            raise LookupError(bot.__name__) from None
    code = methods[0].__code__
    lines = linecache.getlines(code.co_filename)
    for node in ast.walk(ast.parse("".join(lines))):
        if not (isinstance(node, ast.ClassDef) and node.name == bot.__name__):
            continue
        if node.lineno <= code.co_firstlineno <= (node.end_lineno or 0):
            return "".join(lines[node.lineno - 1 : node.end_lineno])
    raise LookupError(bot.__name__)
