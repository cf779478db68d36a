"""Typed records whose fields are named values in a run's database."""

import inspect
from copy import deepcopy
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter

from arena.runs.storage.database import Database


class Stored:
    """Each annotated field, with its default, is read when it is asked for and written when it is assigned.

    So a large one costs nothing until it is used, and a list or a dict is changed by assigning a new one.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    def __init_subclass__(cls) -> None:
        for name, annotation in inspect.get_annotations(cls).items():
            setattr(cls, name, _Field(name, annotation, vars(cls)[name]))


class _Field:
    def __init__(self, name: str, annotation: Any, default: Any) -> None:
        self._name, self._annotation, self._default = name, annotation, default

    @cached_property
    def _type(self) -> TypeAdapter[Any]:
        return TypeAdapter(self._annotation)

    def __get__(self, record: Stored | None, owner: type) -> Any:
        if record is None:
            return self
        value = record._database.get(self._name)
        return deepcopy(self._default) if value is None else self._type.validate_python(value)

    def __set__(self, record: Stored, value: Any) -> None:
        record._database.put(self._name, value)
