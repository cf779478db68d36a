"""A seccomp allow-list, built by libseccomp: every other system call fails with "Operation not permitted"."""

import ctypes
import errno
import os
from functools import cache

_ALLOW, _FAIL = 0x7FFF0000, 0x00050000 | errno.EPERM
_MASKED_EQUAL = 7
_ALL_BITS = 2**64 - 1

_ALLOWED = [
    "read",
    "readv",
    "pread64",
    "write",
    "writev",
    "lseek",
    "close",
    "dup",
    "recvfrom",
    "sendto",
    "stat",
    "lstat",
    "fstat",
    "newfstatat",
    "statx",
    "access",
    "faccessat",
    "faccessat2",
    "readlink",
    "readlinkat",
    "getdents64",
    "getcwd",
    "brk",
    "munmap",
    "mremap",
    "mprotect",
    "rt_sigaction",
    "rt_sigprocmask",
    "rt_sigreturn",
    "sigaltstack",
    "restart_syscall",
    "clock_gettime",
    "clock_getres",
    "gettimeofday",
    "time",
    "times",
    "getrusage",
    "nanosleep",
    "clock_nanosleep",
    "poll",
    "ppoll",
    "select",
    "pselect6",
    "sched_yield",
    "sched_getaffinity",
    "getpid",
    "gettid",
    "getuid",
    "geteuid",
    "getgid",
    "getegid",
    "getrandom",
    "uname",
    "sysinfo",
    "exit",
    "exit_group",
]

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_FUTEX_PRIVATE = 128
_F_GETFD, _F_SETFD, _F_GETFL, _F_DUPFD_CLOEXEC = 1, 2, 3, 1030
_MADV_DONTNEED = 4
_MAP_SHARED, _MAP_ANONYMOUS = 0x01, 0x20

_ALLOWED_IF = [
    # A call, its argument, a mask, and what that must leave. An old Landlock can't stop truncation.
    ("open", 1, _WRITING, 0),
    ("openat", 2, _WRITING, 0),
    # Shared futexes and file locks would let two of a bot's processes talk.
    ("futex", 1, _FUTEX_PRIVATE, _FUTEX_PRIVATE),
    *(("fcntl", 1, _ALL_BITS, command) for command in (_F_GETFD, _F_SETFD, _F_GETFL, _F_DUPFD_CLOEXEC)),
    # A mapping may be one or the other. If both, its unmapped pages would be kept, but not counted.
    ("mmap", 3, _MAP_SHARED, 0),
    ("mmap", 3, _MAP_ANONYMOUS, 0),
    ("madvise", 2, _ALL_BITS, _MADV_DONTNEED),
    ("prlimit64", 2, _ALL_BITS, 0),  # limits can be read, but not set
]


class _Comparison(ctypes.Structure):
    """libseccomp's scmp_arg_cmp: a condition on one argument of a system call."""

    _fields_ = (
        ("argument", ctypes.c_uint),
        ("kind", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    )


@cache
def library() -> ctypes.CDLL:
    """Raises OSError where it isn't installed."""
    loaded = ctypes.CDLL("libseccomp.so.2")
    loaded.seccomp_init.restype = ctypes.c_void_p
    return loaded


def allow_only_computing() -> None:
    seccomp = library()
    rules = ctypes.c_void_p(seccomp.seccomp_init(ctypes.c_uint32(_FAIL)))

    def allow(name: str, comparison: _Comparison | None = None) -> None:
        number = seccomp.seccomp_syscall_resolve_name(name.encode())
        if number >= 0:  # this architecture has the call
            condition = (1, ctypes.byref(comparison)) if comparison else (0, None)
            _check(seccomp.seccomp_rule_add_array(rules, ctypes.c_uint32(_ALLOW), number, *condition))

    for name in _ALLOWED:
        allow(name)
    for name, argument, mask, value in _ALLOWED_IF:
        allow(name, _Comparison(argument, _MASKED_EQUAL, mask, value))
    _check(seccomp.seccomp_load(rules))


def _check(result: int) -> None:
    if result < 0:
        raise OSError(-result, f"seccomp: {os.strerror(-result)}")
