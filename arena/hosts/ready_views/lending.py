"""Copies a view's bytes only if its bot needs them: to read a field that isn't ready, or to keep the view.

While the bot is being called, the view's slot for its bytes holds a function that fills it. If anything
still refers to the view when the call ends, that is done then, before the batch can change.
"""

import ctypes
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from arena.compiling import python_api as api
from arena.compiling.kernel import Array, Record, inlined, kernel, layout
from arena.compiling.pointers import record_caster
from arena.compiling.record_views import RecordView
from arena.hosts.ready_views.making import set_data

LOAN = layout(
    ("borrower", "i8"),  # the view that has no bytes of its own, or 0
    ("address", "i8"),
    ("size", "i8"),
    ("copier", "i8"),  # the function that stands in its slot
)
# Where Python keeps something else first, this is never 1, and every view is copied.
_object_at = record_caster(layout(("references", "i8")))
_in_slot = vars(RecordView)["_data"].__get__


def _own_bytes(view: Any) -> bytes:
    data = _in_slot(view)
    if type(data) is bytes:
        return data
    data()
    return _in_slot(view)


own_bytes = property(_own_bytes)
"""The `_data` of a view that may be on loan."""


def open_loan(loans: Array) -> object:
    """Readies an array of one LOAN. Keep what it returns for as long as that is used."""
    copier = partial(compiled_copier(), loans.ctypes.data_as(ctypes.c_void_p))
    loans["copier"] = id(copier)
    return copier


@cache
def compiled_copier() -> Callable[..., int]:
    return api.for_python(_copy, LOAN, 0)


@inlined
def lend(loan: Record, view: int, address: int, size: int) -> None:
    loan.borrower, loan.address, loan.size = view, address, size
    api.Py_IncRef(loan.copier)
    set_data(view, loan.copier)


@inlined
def end_loan(loan: Record) -> bool:
    """False if there is no memory for a copy. The caller still has its own reference to the view."""
    if loan.borrower and _object_at(loan.borrower).references == 1:
        loan.borrower = 0
    return not loan.borrower or _copy(loan) != 0


@kernel
def _copy(loan: Record) -> int:
    view, loan.borrower = loan.borrower, 0
    return set_data(view, api.PyBytes_FromStringAndSize(loan.address, loan.size)) if view else 0
