"""YAML as people write it, without PyYAML's surprises.

PyYAML reads 3:2 as 182, 010 as 8, `no` as false and 1e6 as text, lets a repeated key win, and expands
aliases without limit. Here `yes` and `no` stay words, which a yes-or-no key then accepts.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

MAX_BYTES = 10_000_000
MAX_DEPTH = 32
MAX_VALUES = 1_000_000

Keys = tuple[str | int, ...]

_DIGITS = r"[0-9][0-9_]{0,39}"
_SCALARS = {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": rf"[-+]?{_DIGITS}",
    "float": rf"[-+]?(?:{_DIGITS}\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{{1,2}})?",
    "merge": r"<<",
}
_TAG = "tag:yaml.org,2002:"
_RESOLVERS: dict[Any, Any] = {
    None: [(_TAG + kind, re.compile(rf"(?:{pattern})\Z")) for kind, pattern in _SCALARS.items()]
}
_ANY_SCALAR = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _SCALARS.items()))
_THOUSANDS = re.compile(r"0\d\d")
_DOTTED = re.compile(r"[1-9]\d{0,2}\.000")
_SPLIT_NUMBER = "has a number with commas inside brackets, where a comma ends a value; write 1_000 for 1,000"


class YamlProblem(Exception):
    def __init__(self, line: int | None, message: str) -> None:
        super().__init__(message)
        self.line = line


class DottedNumber(float):
    """A number written as 1.000, which in much of the world is a thousand."""


class _Dumper(yaml.SafeDumper):
    """Quotes whatever our reader, or anyone else's, would take for something other than text."""

    yaml_implicit_resolvers = {**yaml.SafeDumper.yaml_implicit_resolvers, **_RESOLVERS}  # noqa: RUF012

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        """Text of whole lines is written as a block, in which it can be read and edited."""
        return super().represent_scalar(tag, value, "|" if value.endswith("\n") else style)


def load_yaml(text: str) -> tuple[Any, dict[Keys, int]]:
    """The data, and the line of each key and item. One that is on its parent's line is left out."""
    try:
        reader = _Reader(text.replace("\u00a0", " ").expandtabs(4))
        return reader.document(), reader.lines
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        problem = ", ".join(filter(None, [error.context, error.problem]))
        if "\t" in text:
            problem += ". It has tabs, each taken as four spaces: indent with spaces alone"
        raise YamlProblem(mark.line + 1 if mark else None, f"isn't valid YAML: {problem}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise YamlProblem(None, f"isn't valid YAML: {str(error).splitlines()[0]}") from None


def dump_yaml(data: Any) -> str:
    return yaml.dump(
        data, Dumper=_Dumper, sort_keys=False, default_flow_style=None, allow_unicode=True, width=110
    )


class _Reader:
    """Builds plain data from libyaml's events as they come, so that it stops as soon as it meets a limit."""

    def __init__(self, text: str) -> None:
        self.lines: dict[Keys, int] = {}
        self._events: Iterator[Any] = iter(yaml.CSafeLoader(text).get_event, None)
        self._anchors: dict[str, Any] = {}
        self._count = 0

    def document(self) -> Any:
        data = None
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                if self._count:
                    raise YamlProblem(_line_of(event), "has a second document, and should have only one")
                data = self._value(next(self._events), ())
        return data

    def _value(self, event: Any, keys: Keys) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise YamlProblem(_line_of(event), f"uses *{event.anchor} before that is defined")
            return self._copy(self._anchors[event.anchor], event, len(keys))
        self._count_value(event, len(keys))
        if isinstance(event, yaml.ScalarEvent):
            value = _scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._sequence(event, keys)
        else:
            value = self._mapping(event, keys)
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _copy(self, value: Any, alias: Any, depth: int) -> Any:
        self._count_value(alias, depth)
        if isinstance(value, dict):
            return {key: self._copy(item, alias, depth + 1) for key, item in value.items()}
        if isinstance(value, list):
            return [self._copy(item, alias, depth + 1) for item in value]
        return value

    def _count_value(self, event: Any, depth: int) -> None:
        self._count += 1
        if self._count > MAX_VALUES:
            raise YamlProblem(_line_of(event), f"expands to more than {MAX_VALUES:,} values")
        if depth >= MAX_DEPTH:
            raise YamlProblem(_line_of(event), f"is nested more than {MAX_DEPTH} deep")

    def _sequence(self, start: Any, keys: Keys) -> list[Any]:
        items: list[Any] = []
        own_line, before = self.lines.setdefault(keys, _line_of(start)), start
        for event in self._events:
            if isinstance(event, yaml.SequenceEndEvent):
                break
            if _continues_number(before, event):
                raise YamlProblem(_line_of(event), _SPLIT_NUMBER)
            item_keys, line = (*keys, len(items)), _line_of(event)
            if line != own_line:
                self.lines[item_keys] = line
            items.append(self._value(event, item_keys))
            before = event
        return items

    def _mapping(self, start: Any, keys: Keys) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key in self._events:
            if isinstance(key, yaml.MappingEndEvent):
                break
            line = _line_of(key)
            if not isinstance(key, yaml.ScalarEvent):
                raise YamlProblem(line, "has a key that isn't a plain word")
            if start.flow_style and _THOUSANDS.fullmatch(key.value):
                raise YamlProblem(line, _SPLIT_NUMBER)
            if key.value in own:
                first = self.lines[*keys, key.value]
                raise YamlProblem(line, f"repeats the key '{key.value}' of line {first}")
            self.lines[*keys, key.value] = line
            value = self._value(next(self._events), (*keys, key.value))
            if _kind_of(key) == "merge":
                merged |= _merged(value, line)
            else:
                own[key.value] = value
        return merged | own


def _line_of(event: Any) -> int:
    return event.start_mark.line + 1


def _merged(value: Any, line: int) -> dict[str, Any]:
    """What the key << brings in. Of several mappings, the first wins."""
    merged: dict[str, Any] = {}
    for source in reversed(value) if isinstance(value, list) else [value]:
        if not isinstance(source, dict):
            raise YamlProblem(line, "merges something that has no keys")
        merged |= source
    return merged


def _continues_number(before: Any, event: Any) -> bool:
    """As the 000 does in [1,000]."""
    is_thousands = isinstance(event, yaml.ScalarEvent) and _THOUSANDS.fullmatch(event.value)
    return bool(is_thousands) and event.start_mark.index == before.end_mark.index + 1


def _kind_of(event: Any) -> str:
    is_bare = event.implicit[0]
    if not is_bare:
        return (event.tag or "str").removeprefix(_TAG)
    found = _ANY_SCALAR.fullmatch(event.value)
    return str(found.lastgroup) if found else "str"


def _scalar(event: Any) -> Any:
    kind, text = _kind_of(event), event.value
    if kind in ("str", "merge"):
        return text
    if event.tag and not (kind in _SCALARS and re.fullmatch(_SCALARS[kind], text)):
        raise YamlProblem(_line_of(event), f"has a value tagged {kind}, which isn't supported")
    if kind in ("null", "bool"):
        return None if kind == "null" else text.lower() == "true"
    if kind == "int":
        return int(text.replace("_", ""))
    return DottedNumber(text) if _DOTTED.fullmatch(text) else float(text.replace("_", ""))
