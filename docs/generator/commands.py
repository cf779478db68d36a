"""The commands and their options, as --help has them."""

from collections.abc import Iterator
from typing import Any

import typer.main

from arena.cli.main import app
from docs.generator.markdown import code, paragraphs, table


def page() -> Iterator[str]:
    yield "# Commands"
    yield (
        "`arena COMMAND --help` prints the same. The exit status is 0 for success, 2 for a mistake in what "
        "was given, and 1 otherwise, as when a check, a replay or a rerun finds something wrong."
    )
    for name, command in _commands("arena", typer.main.get_command(app)):
        shown = [each for each in command.params if not each.hidden]
        arguments = [_usage(each) for each in shown if each.param_type_name == "argument"]
        yield f"## {name}"
        yield code(" ".join([name, *arguments]))
        yield paragraphs(command.help)
        yield table(["argument", "default", "meaning"], map(_row, shown))


def _commands(name: str, command: Any) -> Iterator[tuple[str, Any]]:
    if not hasattr(command, "commands"):
        yield name, command
    for word, inner in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {word}", inner)


def _usage(argument: Any) -> str:
    word = (argument.metavar or argument.name).upper().strip("[].") + "..." * (argument.nargs < 0)
    return word if argument.required else f"[{word}]"


def _row(parameter: Any) -> list[str]:
    if parameter.param_type_name == "argument":
        name = _usage(parameter).strip("[]")
    else:
        name = " ".join([" / ".join(parameter.opts + parameter.secondary_opts), parameter.metavar or ""])
    default = getattr(parameter.default, "value", parameter.default)
    default = f"{default:,}" if type(default) is int and default else default
    return [code(name.strip()), code(default or ""), parameter.help or ""]
