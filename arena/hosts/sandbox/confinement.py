"""Confines this process with Landlock, seccomp and resource limits together. No one of them suffices."""

import ctypes
import os
import signal
import site
import sys
import sysconfig
from pathlib import Path

from arena.errors import ArenaError
from arena.hosts.sandbox import landlock, seccomp
from arena.hosts.sandbox.settings import Sandbox
from arena.locations import BUILT_IN_BOTS, PACKAGE

_SYSTEM_FILES = (
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/etc/ld.so.cache",
    "/usr/share/zoneinfo",
    "/dev/null",
    "/dev/urandom",
)
_SET_PARENT_DEATH_SIGNAL, _GET_SECCOMP, _SET_NO_NEW_PRIVILEGES = 1, 21, 38
_MAX_OPEN_FILES = 128


def what_is_missing() -> str | None:
    if sys.platform != "linux":
        return f"it needs Linux's Landlock and seccomp, and this is {sys.platform}"
    if not landlock.version():
        return "the kernel has no Landlock (it needs Linux 5.13 or later, with that security module on)"
    if _control(_GET_SECCOMP, 0) < 0:
        return "the kernel has no seccomp"
    try:
        seccomp.library()
    except OSError:
        return "the library libseccomp.so.2 isn't installed (the package is libseccomp2, or libseccomp)"
    return None


def require_confinement() -> None:
    if missing := what_is_missing():
        raise ArenaError(
            f"Bots can't be confined here: {missing}. With `sandbox: process` each bot still gets a process "
            "and a clock of its own, but can read, write and connect as you can."
        )


def readable_by_all() -> list[Path]:
    """Python, the installed libraries, and Arena's package and bots without the checkout around them."""
    python = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]
    user = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    places: list[str | Path] = [
        *python,
        *site.getsitepackages(),
        *user,
        Path(sys.base_prefix, "lib"),
        PACKAGE,
        BUILT_IN_BOTS,
        *_SYSTEM_FILES,
    ]
    return [Path(place).resolve() for place in places]


def memory_mapped(process: int, field: str = "VmSize") -> int:
    """In bytes. It is 0 once the process has died."""
    lines = Path(f"/proc/{process}/status").read_text(errors="replace").splitlines()
    return sum(1024 * int(line.split()[1]) for line in lines if line.startswith(f"{field}:"))


def die_with_parent(parent: int) -> None:
    _control(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
    if os.getppid() != parent:  # it died first
        os._exit(1)


def confine(own: list[Path], readable: list[Path], limits: Sandbox) -> None:
    import resource  # which Windows lacks

    for kind, limit in (
        (resource.RLIMIT_AS, memory_mapped(os.getpid()) + limits.memory_mb * 2**20),
        (resource.RLIMIT_FSIZE, 2 * 1000 * limits.output_kb),  # so that the dealer sees the limit passed
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_NOFILE, _MAX_OPEN_FILES),
    ):
        resource.setrlimit(kind, (limit, limit))
    seccomp.library()
    _control(_SET_NO_NEW_PRIVILEGES, 1)
    landlock.allow_only_reading([*readable, *own])
    seccomp.allow_only_computing()


def _control(option: int, value: int) -> int:
    return int(ctypes.CDLL(None).prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0))))
