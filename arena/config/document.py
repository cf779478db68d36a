"""A config's data together with where each part came from, so that a mistake can be pointed at."""

import copy
import inspect
import typing
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from arena.config.acpc_game_file import is_game_file, rules_from
from arena.config.section import KeyProblem, Section, match_word
from arena.config.text import decode
from arena.config.yaml_text import MAX_BYTES, DottedNumber, Keys, YamlProblem, load_yaml
from arena.errors import ArenaError, suggestion
from arena.locations import PRESETS

Model = TypeVar("Model", bound=BaseModel)
ConfigSource = str | Path | Mapping[str, Any]
_MAX_REPORTED = 10
_SHORT_SECTIONS = ("sandbox",)
"""Sections that may be written as one word. Setting a key within one replaces that word."""


@dataclass
class Document:
    """A config or a genome as it was written, before it is checked."""

    data: dict[str, Any]
    file: Path | None = None
    lines: dict[Keys, int] = field(default_factory=dict)
    overridden: set[Keys] = field(default_factory=set)
    warnings: list[str] = field(default_factory=list)
    """What `validate` found that is allowed, but is probably a slip."""
    warns: bool = True
    """False for a config that Arena has made up, whose odd values are meant."""
    names_keys: bool = True
    """False where the user gave a value as an option, so that its key would mean nothing in a message."""
    _dotted: list[Keys] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        self._note_dotted((), self.data)

    def _note_dotted(self, keys: Keys, value: Any) -> Any:
        """Remembers where each DottedNumber stands, and leaves a plain float there."""
        if isinstance(value, DottedNumber):
            self._dotted.append(keys)
            return float(value)
        if isinstance(value, dict | list):
            holder: Any = value
            for key in list(value) if isinstance(value, dict) else range(len(value)):
                holder[key] = self._note_dotted((*keys, key), holder[key])
        return value

    @property
    def folder(self) -> Path:
        """Where its relative paths start."""
        return self.file.resolve().parent if self.file else Path.cwd()

    def set(self, path: str, value: Any) -> None:
        """Changes one key, named as in `tables.seats` or `pool.0.count`."""
        keys = _split(path)
        self._dotted = [each for each in self._dotted if each[: len(keys)] != keys]
        value = self._note_dotted(keys, value)
        part: Any = self.data
        for depth, key in enumerate(keys):
            if isinstance(part, list) and not (isinstance(key, int) and key < len(part)):
                raise ArenaError(f"Can't set {path}: {_join(keys[:depth])} is a list of {len(part)}, from 0.")
            if not isinstance(part, list | dict):
                raise ArenaError(f"Can't set {path}: {_join(keys[:depth])} is {part!r}, which has no keys.")
            holder: Any = part
            if depth == len(keys) - 1:
                holder[key] = value
            elif isinstance(part, dict) and (
                part.get(key) is None or (key in _SHORT_SECTIONS and not isinstance(part[key], dict))
            ):
                part[key] = {}
            elif keys[depth - 1] == "pool" and not isinstance(holder[key], dict):
                holder[key] = {"bot": holder[key]}
            part = holder[key]
        self.overridden.add(keys)
        if keys == ("game",):
            self.adopt_game_file()

    def update(self, changes: Mapping[str, Any]) -> "Document":
        for path, value in changes.items():
            self.set(path, value)
        return self

    def adopt_game_file(self) -> "Document":
        """Where `game` names an ACPC game file, puts that file's rules in its place."""
        name = str(self.data.get("game"))
        if is_game_file(name):
            with self.blaming("game"):
                rules = read_document(self.folder / Path(name).expanduser(), "config").data
            self.data["game"] = rules.pop("game")
            for section, values in rules.items():
                own = self.data[section] = self.data.get(section) or {}
                for key, value in values.items() if isinstance(own, dict) else ():
                    if own.setdefault(key, value) != value:
                        problem = f"is {own[key]}, but {name} makes it {value}. Leave it out."
                        raise ArenaError(self._point_at((section, key), problem))
        return self

    def validate(self, model: type[Model]) -> Model:
        try:
            valid = model.model_validate(self.data)
        except ValidationError as failure:
            problems = [_explain(error, model) for error in failure.errors()[:_MAX_REPORTED]]
            raise ArenaError("\n".join(self._point_at(keys, message) for keys, message in problems)) from None
        doubts = [*_doubts_on_dots(valid, self._dotted), *_doubts_in(valid, ())] if self.warns else []
        self.warnings = [self._point_at(keys, message) for keys, message in doubts[:_MAX_REPORTED]]
        return valid

    def warnings_on(self, model: type[BaseModel]) -> list[str]:
        """For the sections that this model has, whatever else the document holds."""
        part = copy.copy(self)
        part.data = {key: value for key, value in self.data.items() if key in model.model_fields}
        part.validate(model)
        return part.warnings

    @contextmanager
    def blaming(self, *keys: str | int) -> Iterator[None]:
        """Reports a mistake found in this block as one in the given part of the document."""
        try:
            yield
        except KeyProblem as problem:
            raise ArenaError(self._point_at((*keys, *_split(problem.key)), str(problem))) from None
        except ArenaError as error:
            raise ArenaError(self._point_at(keys, str(error))) from error.__cause__

    def _point_at(self, keys: Keys, message: str) -> str:
        if not self.names_keys:
            return message
        prefixes = [keys[:length] for length in range(len(keys), 0, -1)]
        place = []
        if self.file and self.overridden.isdisjoint(prefixes):
            line = next((self.lines[prefix] for prefix in prefixes if prefix in self.lines), None)
            place.append(f"{self.file}, line {line}" if line else str(self.file))
        return ": ".join([*place, *([_join(keys)] if keys else []), message])


def preset_files() -> dict[str, Path]:
    return {file.stem: file for file in sorted(PRESETS.glob("*.yaml"))}


def open_config(source: ConfigSource) -> Document:
    """From a mapping, a file, or a preset's name."""
    if isinstance(source, Mapping):
        return Document(_plain(source)).adopt_game_file()
    if not isinstance(source, str | Path):
        raise ArenaError(f"A config is a file, a preset's name or a dict, not {type(source).__name__}.")
    file = Path(source).expanduser()
    if file.suffix == ".py":
        raise ArenaError(
            f"{source} is Python, and this takes a config: a YAML file that lists bots under `pool`."
        )
    if not file.is_file():
        if preset := match_word(str(source).removesuffix(".yaml"), preset_files()):
            file = preset_files()[preset]
        elif not file.suffix:
            raise ArenaError(
                f"There is no file or preset named '{source}'. {suggestion(source, preset_files())}"
            )
    document = read_document(file, "config")
    if not document.data:
        raise ArenaError(f"{file} is empty. A config needs at least one key, as in 'game: holdem'.")
    return document


def read_document(file: Path, kind: str) -> Document:
    try:
        with file.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise ArenaError(f"Can't read the {kind} {file}: {error.strerror}.") from None
    if len(content) > MAX_BYTES:
        raise ArenaError(f"{file} is larger than the {MAX_BYTES // 10**6} MB allowed for a {kind}.")
    if is_game_file(file.name):
        try:
            return Document(rules_from(decode(content)), file)
        except ArenaError as error:
            raise ArenaError(f"{file}: {error}") from None
    try:
        data, lines = load_yaml(decode(content))
    except YamlProblem as problem:
        raise ArenaError(f"{file}{f', line {problem.line}' if problem.line else ''}: {problem}.") from None
    if not isinstance(data, dict | None):
        raise ArenaError(f"{file} isn't a {kind}: it should hold keys and values, as in 'game: holdem'.")
    document = Document(data or {}, file, lines)
    return document.adopt_game_file() if kind == "config" else document


def parse_override(text: str) -> tuple[str, Any]:
    """Reads the `key.path=value` of --set, whose value is YAML."""
    path, equals, value = text.partition("=")
    if not equals or not path.strip():
        raise ArenaError(f"--set takes key=value, as in tables.seats=6, not {text!r}.")
    try:
        return path.strip(), load_yaml(value)[0]
    except YamlProblem as problem:
        raise ArenaError(f"--set {text}: the value {problem}.") from None


def _plain(value: Any) -> Any:
    """A copy that can be changed, with NumPy's numbers and arrays as Python's."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.tolist() if hasattr(value, "tolist") and not inspect.isclass(value) else copy.copy(value)


def _doubts_on_dots(config: BaseModel, dotted: list[Keys]) -> Iterator[tuple[Keys, str]]:
    """Warns of a number such as 1.000, where its key takes only whole numbers."""
    for keys in dotted:
        value: Any = config
        for key in keys:
            if isinstance(value, list):
                value = value[key] if isinstance(key, int) and key < len(value) else None
            else:
                value = getattr(value, str(key), None)
        number = value[0] if isinstance(value, list) and value else value
        if type(number) is int:
            yield keys, f"{number}.000 is read as {number}. If you meant {number},000, write {number}000."


def _doubts_in(part: object, keys: Keys) -> Iterator[tuple[Keys, str]]:
    if isinstance(part, Section):
        yield from (((*keys, *_split(key)), message) for key, message in part.doubts().items())
        for name, value in part:
            yield from _doubts_in(value, (*keys, name))


def _split(path: str) -> Keys:
    parts = path.replace("[", ".").replace("]", "").split(".")
    return tuple(int(part) if part.isdecimal() else part for part in parts)


def _join(keys: Keys) -> str:
    return ".".join(map(str, keys))


def _explain(error: Mapping[str, Any], model: type[BaseModel]) -> tuple[Keys, str]:
    keys: Keys = tuple(error["loc"])
    cause = error.get("ctx", {}).get("error")
    if error["type"] == "extra_forbidden":
        return keys, f"unknown key. {_key_hint(model, keys)}"
    if error["type"] == "missing":
        return keys, "is missing"
    if isinstance(cause, KeyProblem):
        return (*keys, *_split(cause.key)), str(cause)
    if cause is not None:
        return keys, str(cause)
    if error["type"] in ("model_type", "dict_type"):
        return keys, f"should hold keys and values, not {error['input']!r:.60}"
    wanted = error["msg"].removeprefix("Input ").split(", ")[0].split(" after validation")[0]
    return keys, f"{wanted[0].lower()}{wanted[1:]}, not {error['input']!r:.60}"


def _key_hint(model: type[BaseModel], keys: Keys) -> str:
    section = model
    for key in keys[:-1]:
        if isinstance(key, str):
            section = _model_in(section.model_fields[key].annotation) or section
    if hint := getattr(section, "hints", {}).get(keys[-1]):
        return hint
    homes = [name for name, each in model.model_fields.items() if keys[-1] in _keys_in(each.annotation)]
    if section is not model and keys[-1] in model.model_fields:
        return "It belongs at the top level."
    if homes:
        return f"It belongs under {' or '.join(homes)}."
    return suggestion(keys[-1], section.model_fields)


def _keys_in(annotation: Any) -> list[str]:
    section = _model_in(annotation)
    return list(section.model_fields) if section else []


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, typing.get_args(annotation))), None)
