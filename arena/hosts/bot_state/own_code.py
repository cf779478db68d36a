"""Tells a bot's own code from Arena's and the libraries'."""

import sys
import sysconfig
from pathlib import Path

_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
_INSTALLED = {"site-packages", "dist-packages"}


class OwnCode:
    """It is whatever isn't installed, such as a file or a notebook, and the package that the bot comes in."""

    def __init__(self, bot: type) -> None:
        packages = {_package(base.__module__) for base in bot.__mro__ if hasattr(base, "act")}
        packages -= sys.stdlib_module_names
        self._verdicts = dict.fromkeys(packages, True) | {"__main__": True}
        # Wherever PyTorch lies, its generator is seeded for play already.
        self._verdicts |= {"arena": False, "torch": False}

    def has_module(self, name: str | None) -> bool:
        package = _package(name)
        if package not in self._verdicts:
            self._verdicts[package] = not _is_installed(package)
        return self._verdicts[package]

    def has_class(self, kind: type) -> bool:
        """One that extends a library's class, as a network does, counts as that library's."""
        return self.has_module(kind.__module__) and all(
            self.has_module(base.__module__)
            or is_arenas(base)
            or _package(base.__module__) in sys.stdlib_module_names
            for base in kind.__mro__
        )


def is_arenas(kind: type) -> bool:
    return _package(kind.__module__) == "arena"


def _package(module: str | None) -> str:
    return str(module).partition(".")[0]


def _is_installed(package: str) -> bool:
    if package in sys.stdlib_module_names:
        return True
    if package not in sys.modules:  # a compiled extension's classes may name any module
        return True
    module = vars(sys.modules[package])
    places = [module["__file__"]] if module.get("__file__") else module.get("__path__", ())
    return any(
        _INSTALLED.intersection(place.parts) or place.is_relative_to(_STANDARD_LIBRARY)
        for place in map(Path, places)
    )
