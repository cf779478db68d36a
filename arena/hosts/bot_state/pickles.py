"""Notices a change inside a library's object, such as a model, by comparing its pickles."""

import io
import pickle
from collections.abc import Iterable
from typing import Any

import numpy as np

from arena.hosts.bot_state.snapshots import is_shared_by_all
from arena.hosts.bot_state.variables import Variable

_PLUMBING = {"_thread", "threading", "asyncio", "_asyncio", "concurrent", "multiprocessing", "logging"}
_FILES = (io.TextIOWrapper, io.BufferedWriter, io.FileIO)


class Pickled:
    """Some objects as they were. Functions and classes are noted by identity, so local ones will do."""

    def __init__(self, objects: list[Any]) -> None:
        self.objects = objects
        self.content: bytes | None = None
        """None if they can't be pickled."""
        self.parts: dict[int, Any] = {id(each): each for each in objects}
        """What they hold that can change, by identity."""
        file = io.BytesIO()
        pickler = _Pickler(file)
        self._shared = pickler.shared
        try:
            pickler.dump(objects)
        except Exception:  # each kind of object refuses in its own way
            return
        self.content = file.getvalue()
        for key, (_, part) in pickler.memo.copy().items():
            if isinstance(part, np.ndarray | list | dict | set) or hasattr(part, "__dict__"):
                self.parts[key] = part

    def has_changed(self) -> bool:
        return self.content is not None and Pickled(self.objects).content != self.content

    def as_they_were(self) -> dict[int, Any]:
        """New objects, by the identity of those that they stand for."""
        unpickler = _Unpickler(io.BytesIO(self.content or b""))
        unpickler.shared = self._shared
        return dict(zip(map(id, self.objects), unpickler.load(), strict=True))


class _Pickler(pickle.Pickler):
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.shared: dict[int, Any] = {}

    def persistent_id(self, part: Any) -> int | None:
        if not is_shared_by_all(part):
            return None
        self.shared[id(part)] = part
        return id(part)


class _Unpickler(pickle.Unpickler):
    shared: dict[int, Any]

    def persistent_load(self, key: int) -> Any:
        return self.shared[key]


class LibraryObjects:
    """Those in a bot's variables. Any that share a part, as a network and its optimizer do, go together."""

    def __init__(self, variables: Iterable[Variable]) -> None:
        self._groups: list[Pickled] = []
        self.unseen: set[str] = set()
        """The variables that hold one which can't be pickled."""
        self.watch(variables)

    def watch(self, variables: Iterable[Variable]) -> None:
        for variable in variables:
            known = {id(each) for group in self._groups for each in group.objects}
            new = [
                each for each in variable.snapshot.foreign if not (id(each) in known or _is_plumbing(each))
            ]
            if not new:
                continue
            group = Pickled(new)
            if group.content is None:
                self.unseen.add(variable.label)
                continue
            if linked := [each for each in self._groups if each.parts.keys() & group.parts.keys()]:
                group = Pickled([*(each for other in linked for each in other.objects), *new])
            self._groups = [*(each for each in self._groups if each not in linked), group]

    def changed(self) -> list[Pickled]:
        return [group for group in self._groups if group.has_changed()]

    def forget(self, groups: list[Pickled]) -> None:
        self._groups = [each for each in self._groups if each not in groups]


def holders_of(groups: list[Pickled], variables: Iterable[Variable]) -> list[Variable]:
    objects = {id(each) for group in groups for each in group.objects}
    return [each for each in variables if not objects.isdisjoint(map(id, each.snapshot.foreign))]


def _is_plumbing(part: Any) -> bool:
    """A lock, a logger or a file for output holds nothing that a bot plays by."""
    return isinstance(part, _FILES) or str(type(part).__module__).partition(".")[0] in _PLUMBING
