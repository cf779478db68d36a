"""Compiles a kernel only as far as its callers need.

numba gives every function a Python wrapper, optimises it with all that it calls, and makes machine code of
it, only to do the same again in each caller. Here a kernel that compiled code calls stops at LLVM's
intermediate form, and the rest is done once, for the function that Python or the dealer calls.
"""

from functools import cached_property
from typing import Any

from llvmlite.binding import Linkage
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

from arena.compiling.stored_code import FOR_PYTHON, StoredCode

_MANGLED = "_ZN"
"""How the name of a function that was compiled from Python begins."""


class _LinkedLibrary(JITCodeLibrary):
    """Code that is only ever linked into other code."""

    def _optimize_functions(self, module: Any) -> None:
        """Once, before it is copied into its callers. numba would also set this up for each declaration."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True


class _LinkedCompiler(Compiler):
    def define_pipelines(self) -> Any:
        state = self.state
        state.library = _LinkedLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
        state.flags.no_compile = state.flags.no_cpython_wrapper = True
        return super().define_pipelines()


class _WholeLibrary(JITCodeLibrary):
    """A function with all that it calls."""

    def _optimize_final_module(self) -> None:
        """Told that nothing outside calls the callees, LLVM merges them and drops their unused arguments."""
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr and function.name.startswith(_MANGLED):
                function.linkage = Linkage.internal
        super()._optimize_final_module()


class WholeCompiler(Compiler):
    def define_pipelines(self) -> Any:
        state = self.state
        state.library = _WholeLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        return super().define_pipelines()


class _Callee(CPUDispatcher):
    """A kernel as compiled code sees it."""

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        """numba would compile it again for each constant that it is given, which LLVM folds in anyway."""
        constants = types.IntegerLiteral, types.BooleanLiteral
        plain = [each.literal_type if isinstance(each, constants) else each for each in arguments]
        return super().get_call_template(plain, keywords)

    def add_overload(self, result: Any) -> None:
        """numba looks a callee up by its Python entry point. There is none, so its descriptor stands in."""
        self.targetctx.insert_user_function(result.fndesc, result.fndesc, [result.library])
        self.overloads[tuple(result.signature.args)] = result._replace(entry_point=result.fndesc)


class Kernel(CPUDispatcher):
    """A kernel as Python sees it. Its machine code is kept in the named folder of the cache."""

    def __init__(self, function: Any, options: dict[str, Any], folder: str) -> None:
        options = {"nopython": True, "no_cfunc_wrapper": True, **options}
        super().__init__(function, targetoptions=options, pipeline_class=WholeCompiler)
        self.folder, self._cache = folder, StoredCode(folder, function, FOR_PYTHON)

    def __reduce__(self) -> Any:
        if "<locals>" in self.__qualname__:
            return Kernel, (self.py_func, self.targetoptions, self.folder)
        return self.__qualname__

    def _compilation_chain_init_hook(self) -> None:
        """numba would search every installed package for extensions. It does so anyway before it compiles."""

    def compile(self, signature: Any) -> Any:
        with self._cache.compiling(signature):
            return super().compile(signature)

    @cached_property
    def _callee(self) -> _Callee:
        return _Callee(self.py_func, targetoptions=self.targetoptions, pipeline_class=_LinkedCompiler)

    @property
    def _numba_type_(self) -> Any:
        return types.Dispatcher(self if self.is_compiling else self._callee)  # it may call itself


class ByField:
    """For compiled code to call. It stands for one of two kernels, by whether its first argument, a record,
    has a certain field."""

    is_compiling = False

    def __init__(self, field: str, with_it: Kernel, without_it: Any) -> None:
        self._field, self._with_it, self._without_it = field, with_it, without_it

    def _chosen(self, arguments: Any) -> _Callee:
        return (self._with_it if self._field in arguments[0].fields else self._without_it)._callee

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        return self._chosen(arguments).get_call_template(arguments, keywords)

    def get_overload(self, arguments: Any) -> Any:
        return self._chosen(arguments).get_overload(arguments)

    @property
    def targetdescr(self) -> Any:
        return self._without_it.targetdescr

    @property
    def _numba_type_(self) -> Any:
        return types.Dispatcher(self)
