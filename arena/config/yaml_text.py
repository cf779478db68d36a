"""YAML as people write it, without PyYAML's surprises.

PyYAML reads 3:2 as 182, 010 as 8, `no` as false and 1e6 as text, lets a repeated key win, and expands
aliases without limit. Here `yes` and `no` stay words, which a yes-or-no key then accepts.
"""

import re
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


class YamlProblem(Exception):
    def __init__(self, line: int | None, message: str) -> None:
        super().__init__(message)
        self.line = line


class DottedNumber(float):
    """A number written as 1.000, which in much of the world is a thousand."""


class _Loader(yaml.SafeLoader):
    """Parses YAML into nodes, which _Reader turns into data."""

    yaml_implicit_resolvers = _RESOLVERS
    depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise YamlProblem(self.line + 1, f"is nested more than {MAX_DEPTH} deep")
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node


class _Dumper(yaml.SafeDumper):
    """Quotes whatever our reader, or anyone else's, would take for something other than text."""

    yaml_implicit_resolvers = {**yaml.SafeDumper.yaml_implicit_resolvers, **_RESOLVERS}  # noqa: RUF012

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        """Text of whole lines is written as a block, in which it can be read and edited."""
        return super().represent_scalar(tag, value, "|" if value.endswith("\n") else style)


def load_yaml(text: str) -> tuple[Any, dict[Keys, int]]:
    """The data, and the line on which each of its keys and items stands."""
    reader = _Reader()
    try:
        root = yaml.compose(text.replace("\u00a0", " ").expandtabs(4), _Loader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        problem = ", ".join(filter(None, [error.context, error.problem]))
        problem += ". It has tabs, each taken as four spaces: indent with spaces alone" * ("\t" in text)
        raise YamlProblem(mark.line + 1 if mark else None, f"isn't valid YAML: {problem}") from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise YamlProblem(None, f"isn't valid YAML: {str(error).splitlines()[0]}") from None
    return (None if root is None else reader.value(root, ())), reader.lines


def dump_yaml(data: Any) -> str:
    return yaml.dump(
        data, Dumper=_Dumper, sort_keys=False, default_flow_style=None, allow_unicode=True, width=110
    )


class _Reader:
    """Turns nodes into plain data, and notes the line of each key."""

    def __init__(self) -> None:
        self.lines: dict[Keys, int] = {}
        self._count = 0

    def value(self, node: yaml.Node, keys: Keys, depth: int = 0) -> Any:
        line = node.start_mark.line + 1
        self.lines.setdefault(keys, line)
        self._count += 1
        if self._count > MAX_VALUES or depth > MAX_DEPTH:
            raise YamlProblem(line, f"expands to more than {MAX_VALUES:,} values or {MAX_DEPTH} levels")
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, keys, depth)
        if isinstance(node, yaml.SequenceNode):
            _refuse_split_number(node)
            return [self.value(item, (*keys, index), depth + 1) for index, item in enumerate(node.value)]
        return _scalar(node, line)

    def _mapping(self, node: yaml.MappingNode, keys: Keys, depth: int) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, item in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise YamlProblem(line, "has a key that isn't a plain word")
            if key.tag == _TAG + "merge":
                for source in reversed(item.value) if isinstance(item, yaml.SequenceNode) else [item]:
                    if not isinstance(source, yaml.MappingNode):
                        raise YamlProblem(line, "merges something that has no keys")
                    merged |= self.value(source, keys, depth + 1)
            elif re.fullmatch(r"0\d\d", key.value) and node.flow_style:
                raise YamlProblem(line, _SPLIT_NUMBER)
            elif key.value in own:
                raise YamlProblem(
                    line, f"repeats the key '{key.value}' of line {self.lines[*keys, key.value]}"
                )
            else:
                self.lines[*keys, key.value] = line
                own[key.value] = self.value(item, (*keys, key.value), depth + 1)
        return merged | own


_SPLIT_NUMBER = "has a number with commas inside brackets, where a comma ends a value; write 1_000 for 1,000"


def _refuse_split_number(node: yaml.SequenceNode) -> None:
    for before, item in zip(node.value, node.value[1:], strict=False):
        touching = item.start_mark.index == before.end_mark.index + 1
        if touching and isinstance(item.value, str) and re.fullmatch(r"0\d\d", item.value):
            raise YamlProblem(item.start_mark.line + 1, _SPLIT_NUMBER)


def _scalar(node: yaml.Node, line: int) -> Any:
    kind = node.tag.removeprefix(_TAG)
    if kind in ("str", "merge"):
        return node.value
    if kind not in _SCALARS or not re.fullmatch(_SCALARS[kind], node.value):
        raise YamlProblem(line, f"has a value tagged {kind}, which isn't supported")
    if kind in ("null", "bool"):
        return None if kind == "null" else node.value.lower() == "true"
    if re.fullmatch(r"[1-9]\d{0,2}\.000", node.value):
        return DottedNumber(node.value)
    digits = node.value.replace("_", "")
    return int(digits) if kind == "int" else float(digits)
