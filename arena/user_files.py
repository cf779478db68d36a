"""Imports users' files, each folder as a package of its own, so that equal names never collide."""

import builtins
import importlib
import importlib.util
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any, cast

from arena.compiling.cache import digest, forget_digests

BOT_PACKAGES = "arena_bots"
"""The parent of all these packages, and so of the loggers that bots name after their modules."""
LONE_FILE_ADVICE = (
    "In the sandbox a lone file can't read its neighbours: put the bot, as bot.py, "
    "in a folder with its modules and data, and give that folder"
)
_PREFIX = f"{BOT_PACKAGES}.folder_"
_sources: dict[str, tuple[Path, bytes]] = {}
"""The file that each module was loaded from, and what it held then."""


_copies: dict[Path, Path] = {}
"""Where this machine keeps its copy of another machine's folder."""


_games: dict[str, str] = {}
"""The modules of the users' games that are loaded, by their files' stems."""


def offer_to_bots(game_file: Path) -> None:
    """Lets any bot import it by its file's name, in the sandbox too."""
    _games[game_file.stem] = _module_name(game_file)


def _game_named(name: str, package: str) -> ModuleType | None:
    """A file of that name beside the bot comes first, where it can be read."""
    if name not in _games or name == "arena" or name in sys.stdlib_module_names:
        return None
    if package.startswith(_PREFIX) and _is_neighbour(name, package):
        with suppress(PermissionError):
            next(Path(sys.modules[package].__path__[0]).iterdir())
            return None
    return sys.modules.get(_games[name])


def read_from_copy(folder: Path, copy: Path) -> None:
    _copies[folder] = copy
    package = _package_for(folder)
    sys.modules[package].__path__[:] = [str(copy)]
    _forget(package)


def local_path(path: Path) -> Path:
    for folder in (path, path.parent):
        if folder in _copies:
            return _copies[folder] / path.relative_to(folder)
    return path


def _forget(package: str) -> None:
    forget_digests()
    for name in [name for name in _sources if name.startswith(f"{package}.")]:
        del _sources[name]
        sys.modules.pop(name, None)
        vars(sys.modules[package]).pop(name.split(".")[2], None)


def import_file(file: Path) -> ModuleType:
    """Imports once a process, and again if this or a neighbouring module has since been edited."""
    package = _package_for(file.parent)
    loaded = [name for name in _sources if name.startswith(f"{package}.")]
    if any(_is_edited(*_sources[name]) for name in loaded):
        _forget(package)
    name = _module_name(file)
    if name not in sys.modules:
        importlib.invalidate_caches()
        loader = _Loader(name, str(local_path(file)))
        spec = ModuleSpec(name, loader, origin=loader.path)
        spec.has_location = True
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _module_name(file: Path) -> str:
    return f"{_package_for(file.parent)}.{file.stem.replace('.', '_')}"


def _is_edited(path: Path, source: bytes) -> bool:
    try:
        return not path.is_file() or path.read_bytes() != source
    except PermissionError:  # in the sandbox: a user's game, which lies beside the bot's file
        return False


def import_beside(module: ModuleType, name: str) -> ModuleType:
    """Imports what the name means to this module: a neighbour of its file, or else an installed module."""
    return _import(name, vars(module), None, ("__name__",))


def import_neighbour(space: dict[str, Any], name: str) -> ModuleType | None:
    """What `import name` gives to code with these globals, if that is a file beside its own."""
    package = ".".join(str(space.get("__name__")).split(".")[:2])
    if package.startswith(_PREFIX) and _is_neighbour(name.partition(".")[0], package):
        return _import(name, space, None, ("__name__",))
    return None


def file_of(code: Any) -> Path | None:
    """The file from which import_file loaded a class or a function, if it did."""
    module = getattr(code, "__module__", "")
    return _sources[module][0] if module in _sources else None


def files_used_by(code: Any) -> list[Path]:
    """Its own file, then the neighbours that it has imported."""
    return [file for file, _ in _sources_used_by(code.__module__)]


def module_of(file: Path) -> ModuleType:
    """Of a file that has been loaded."""
    return next(sys.modules[name] for name, (path, _) in _sources.items() if path == file)


def files_imported_by(file: Path) -> list[Path]:
    return [each for each, _ in _sources_used_by(_module_name(file))]


def loaded_digest(file: Path) -> str:
    """Of what the file, and the neighbours that it has imported, held when they were loaded."""
    return digest([source for _, source in _sources_used_by(_module_name(file))])


def _sources_used_by(module: str) -> list[tuple[Path, bytes]]:
    names = [module]
    for name in names:
        neighbours = getattr(sys.modules.get(name), "__dict__", {}).get("__neighbours__", ())
        names.extend(other for other in neighbours if other not in names)
    return [_sources[name] for name in names if name in _sources]


def _package_for(folder: Path) -> str:
    name = _PREFIX + digest(str(folder))
    for package, folders in (BOT_PACKAGES, []), (name, [str(folder)]):
        if package not in sys.modules:
            spec = ModuleSpec(package, None, is_package=True)
            spec.submodule_search_locations = folders
            sys.modules[package] = importlib.util.module_from_spec(spec)
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)
        sys.addaudithook(_help_unpickle)
    return name


class _Finder:
    """Has _Loader load the modules of users' folders."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(_PREFIX) and path else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path)
        return spec


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """Always from the source: a .pyc would litter the author's folder, and can miss a quick edit."""
        source = Path(self.path).read_bytes()
        _sources[fullname] = Path(self.path), source
        return compile(source, self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(__builtins__=vars(builtins) | {"__import__": _import}, __neighbours__=[])
        super().exec_module(module)


def _import(name: str, space: Any = None, local: Any = None, members: Any = (), level: int = 0) -> ModuleType:
    """A bot's `import helper` finds helper.py beside it, as a script's would."""
    if level == 0 and isinstance(sys.modules.get(name), _Alias):
        return sys.modules[name]
    own = space or {}
    package = ".".join(str(own.get("__name__")).split(".")[:2])
    top = name.partition(".")[0]
    if level == 0 and (game := _game_named(name, package)):
        return game
    if level == 0 and not (package.startswith(_PREFIX) and _is_neighbour(top, package)):
        return builtins.__import__(name, space, local, members, level)
    full = (
        importlib.util.resolve_name("." * level + name, own["__package__"]) if level else f"{package}.{name}"
    )
    try:
        module = builtins.__import__(full, None, None, members or ("__name__",))
    except ModuleNotFoundError as error:
        if not (error.name or "").startswith(f"{package}."):
            raise
        raise _not_found(package, str(error.name).removeprefix(f"{package}.")) from None
    parts = full.split(".")
    reached = [".".join(parts[:end]) for end in range(3, len(parts) + 1)]
    reached += [f"{full}.{member}" for member in members or ()]
    own["__neighbours__"].extend(
        each for each in reached if each in sys.modules and each not in own["__neighbours__"]
    )
    return module if members else sys.modules[f"{package}.{top}"]


def _help_unpickle(event: str, arguments: tuple[Any, ...]) -> None:
    """A pickle names a class's module as a script would, and every unpickler announces its search for one."""
    if event != "pickle.find_class":
        return
    wanted, name = arguments
    for caller in _calling_modules(sys._getframe()):
        if wanted == "__main__" and hasattr(caller, name.partition(".")[0]):
            return _Alias(caller).stand_as(wanted)
        if _is_neighbour(wanted.partition(".")[0], ".".join(caller.__name__.split(".")[:2])):
            return _Alias(import_beside(caller, wanted)).stand_as(wanted)


def _calling_modules(frame: FrameType | None) -> Iterator[ModuleType]:
    """Users' modules whose code is running, innermost first."""
    while frame:
        if (name := frame.f_globals.get("__name__")) in _sources and name in sys.modules:
            yield sys.modules[name]
        frame = frame.f_back


class _Alias:
    """Stands in sys.modules under a plain name for one look-up, so that equal names still never collide."""

    __spec__ = __path__ = None

    def __init__(self, module: ModuleType) -> None:
        self.__module = module

    def stand_as(self, name: str) -> None:
        self.__displaced = {each: sys.modules.get(each) for each in (name, name.partition(".")[0])}
        sys.modules.update(dict.fromkeys(self.__displaced, cast(ModuleType, self)))

    def __getattr__(self, name: str) -> Any:
        for each, module in self.__displaced.items():
            if module is None:
                del sys.modules[each]
            else:
                sys.modules[each] = module
        return getattr(self.__module, name)


def _not_found(package: str, name: str) -> ModuleNotFoundError:
    """In the author's terms, without the package that we made up."""
    message = f"No module named {name!r}"
    try:
        next(Path(sys.modules[package].__path__[0]).iterdir())
    except PermissionError:
        message += f". {LONE_FILE_ADVICE}"
    return ModuleNotFoundError(message, name=name)


def _is_neighbour(name: str, package: str) -> bool:
    if name == "arena" or name in sys.stdlib_module_names:
        return False
    folder = Path(sys.modules[package].__path__[0])
    if (folder / f"{name}.py").is_file() or (folder / name / "__init__.py").is_file():
        return True
    return (folder / name).is_dir() and importlib.util.find_spec(name) is None
