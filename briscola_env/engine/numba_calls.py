"""Teaches Numba to call our plain functions from kernels. Only `compiled` imports this.

Numba's own `register_jitable` optimises each function and makes machine code of it, once for each
kind of caller, although only the copy that is linked into a kernel ever runs. Leaving all that to
the kernel halves the wait for the compiler.
"""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import compiler
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from briscola_env.engine.numba_pipeline import LeanCompiler, LinkOnly


def register_plain(function: Callable[..., Any]) -> None:
    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        callee = _translated(function, call.args)
        context.add_linking_libs([callee.library])
        return context.call_internal(builder, callee.fndesc, call, values)

    _register(function, lambda arguments: _translated(function, arguments).signature, lower)


def register_native(function: Callable[..., Any], emit: Callable[..., Any]) -> None:
    returned = types.int64 if inspect.signature(function).return_annotation is int else types.none

    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        arguments = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else context.cast(builder, value, kind, types.int64)
            for kind, value in zip(call.args, values, strict=True)
        ]
        return emit(builder, *arguments) or context.get_dummy_value()

    _register(function, lambda arguments: returned(*arguments), lower)


def _register(function: Callable[..., Any], signature_for: Callable[..., Any], lower: Any) -> None:
    class Call(AbstractTemplate):  # type: ignore[misc]
        def generic(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            return None if keywords else signature_for(arguments)

    infer_global(function)(Call)
    lower_builtin(function, types.VarArg(types.Any))(lower)


@functools.cache
def _translated(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt = False  # it allocates nothing, so its arrays need no reference counting
    flags.forceinline = True  # passing an array costs more than most of these functions do
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = LinkOnly(target.codegen(), function.__name__)
    return compiler.compile_extra(typing, target, function, arguments, None, flags, {}, library, LeanCompiler)
