"""Numba's compiler, less the work that our kernels do not need. Importing this loads Numba."""

from typing import Any

from numba import types
from numba.core import compiler
from numba.core.codegen import JITCodeLibrary
from numba.core.types.functions import BaseFunction

# Kernels have no closures, `with` blocks, Numba overloads to inline or expressions of whole arrays.
_NEEDLESS_PASSES = {"with_lifting", "inline_closure_likes", "inline_overloads", "nopython_rewrites"}
_signatures: dict[tuple[Any, ...], Any] = {}


class _OptimisedAsAWhole(JITCodeLibrary):  # type: ignore[misc]
    """Numba optimises each function alone, and then does it all again for the whole library."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout


class LinkOnly(_OptimisedAsAWhole):
    """LLVM code that is neither optimised nor run until a kernel takes it in."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class LeanCompiler(compiler.Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [step for step in pipeline.passes if step[0].name() not in _NEEDLESS_PASSES]
        pipeline.finalize()
        return [pipeline]


class KernelCompiler(LeanCompiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _OptimisedAsAWhole(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        # Numba compiles one function at a time, so nobody else's code meets this.
        types.Function.get_call_type = _remembered_signature
        try:
            return super().compile_extra(function)
        finally:
            del types.Function.get_call_type


def _remembered_signature(function: Any, context: Any, arguments: Any, keywords: Any) -> Any:
    """Numba tries dozens of templates for every operator and index, each time that it meets one."""
    key = (function, tuple(arguments), tuple(dict(keywords).items()))
    if key not in _signatures:
        _signatures[key] = BaseFunction.get_call_type(function, context, arguments, keywords)
    return _signatures[key]
