"""The interpreter's own functions, for kernels that make Python's objects and call its code.

An object is known by its address, and 0 stands for a failure. Such a kernel must hold the interpreter's lock,
and count references by the rules of Python's C API, whose names these are.
"""

import ctypes
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from arena.compiling.kernel import Layout, c_function

_WORD = ir.IntType(64)
_OBJECT, _INT, _DOUBLE, _NOTHING = cgutils.voidptr_t, cgutils.int32_t, ir.DoubleType(), ir.VoidType()


def for_python(kernel: Any, record: Layout, numbers: int) -> Callable[..., int]:
    """A kernel of a record's address and some numbers, which keeps the lock, and raises any error it left."""
    signature = numba.int64(numba.from_dtype(record), *[numba.int64] * numbers)
    function = c_function(kernel, signature)
    call: Any = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, *[ctypes.c_int64] * numbers)(
        function.address
    )
    call.kept_alive = function
    return call


def _declare(name: str, returned: Any, *taken: Any) -> Any:
    """To kernels, a double is a float and all else is an int64."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(returned, taken), name)
        given = cgutils.unpack_tuple(builder, arguments[0])
        passed = []
        for value, kind, wanted in zip(given, signature.args[0], taken, strict=True):
            if kind != types.voidptr:
                value = context.cast(
                    builder, value, kind, types.float64 if wanted is _DOUBLE else types.int64
                )
                if wanted is _OBJECT:
                    value = builder.inttoptr(value, _OBJECT)
                elif wanted is _INT:
                    value = builder.trunc(value, _INT)
            passed.append(value)
        result = builder.call(function, passed)
        if returned is _NOTHING:
            return _WORD(0)
        return builder.ptrtoint(result, _WORD) if returned is _OBJECT else builder.sext(result, _WORD)

    def call(typing: Any, *arguments: Any) -> Any:
        return types.int64(types.StarArgTuple.from_types(arguments)), generate

    call.__name__ = name
    return intrinsic(call)


Py_IncRef = _declare("Py_IncRef", _NOTHING, _OBJECT)
Py_DecRef = _declare("Py_DecRef", _NOTHING, _OBJECT)
PyErr_Clear = _declare("PyErr_Clear", _NOTHING)
PyErr_Occurred = _declare("PyErr_Occurred", _OBJECT)
PyObject_CallOneArg = _declare("PyObject_CallOneArg", _OBJECT, _OBJECT, _OBJECT)
PyObject_Type = _declare("PyObject_Type", _OBJECT, _OBJECT)
PyType_GenericAlloc = _declare("PyType_GenericAlloc", _OBJECT, _OBJECT, _WORD)

PyBool_FromLong = _declare("PyBool_FromLong", _OBJECT, _WORD)
PyBytes_FromStringAndSize = _declare("PyBytes_FromStringAndSize", _OBJECT, _OBJECT, _WORD)
PyFloat_FromDouble = _declare("PyFloat_FromDouble", _OBJECT, _DOUBLE)
PyLong_AsLongLong = _declare("PyLong_AsLongLong", _WORD, _OBJECT)
PyLong_FromLongLong = _declare("PyLong_FromLongLong", _OBJECT, _WORD)
PyUnicode_FromKindAndData = _declare("PyUnicode_FromKindAndData", _OBJECT, _INT, _OBJECT, _WORD)

PyList_Append = _declare("PyList_Append", _INT, _OBJECT, _OBJECT)
PyList_GetItem = _declare("PyList_GetItem", _OBJECT, _OBJECT, _WORD)
PyList_SetItem = _declare("PyList_SetItem", _INT, _OBJECT, _WORD, _OBJECT)
PyList_Size = _declare("PyList_Size", _WORD, _OBJECT)
PyTuple_GetItem = _declare("PyTuple_GetItem", _OBJECT, _OBJECT, _WORD)
PyTuple_New = _declare("PyTuple_New", _OBJECT, _WORD)
PyTuple_SetItem = _declare("PyTuple_SetItem", _INT, _OBJECT, _WORD, _OBJECT)
