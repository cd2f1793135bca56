"""Numba set-up: lets kernels call the rules and the encoding, and keeps their cache honest.

Numba is imported only when a kernel is first called.
"""

import functools
import hashlib
import importlib
import inspect
import re
import sys
import threading
from collections.abc import Callable, Sized
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

from briscola_env.game import bits

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = "briscola_env"
_PLAIN_FOLDERS = (f"{_PACKAGE}.game.", f"{_PACKAGE}.encoding.")
_IMPORT = re.compile(rf"^from ({_PACKAGE}[\w.]*) import (\([^)]*|.*)", re.MULTILINE)
# Passing an array, and counting its references, costs more than most small functions do.
_INLINED = {"forceinline": True, "_nrt": False}


def _count(mask: int) -> int:
    """Numba lacks `int.bit_count`. The compiler makes one instruction of these sums of ever wider fields."""
    word = np.uint64
    pairs = word(mask) - (word(mask) >> word(1) & word(0x5555555555555555))
    fours = (pairs & word(0x3333333333333333)) + (pairs >> word(2) & word(0x3333333333333333))
    eights = fours + (fours >> word(4)) & word(0x0F0F0F0F0F0F0F0F)
    return int(np.int64(eights * word(0x0101010101010101) >> word(56)))


def _lowest(mask: int) -> int:
    return bits.count((mask & -mask) - 1)


kernels: list[Callable[..., Any]] = []
"""Those of every module that has been imported."""
_jitables: list[Callable[..., Any]] = []
_stand_ins = {bits.count: _count, bits.lowest: _lowest}
_natives: dict[Callable[..., Any], Callable[..., Any]] = {}
_registered: set[Any] = set()
_setting_up = threading.Lock()


def jitable(function: Function) -> Function:
    """Let kernels call a function that stays plain Python for everyone else.

    Kernels pass it every argument, by position. It cannot allocate arrays, and in return, passing it
    one costs no reference counting. The functions of `game` and `encoding` are all taken to be such.
    """
    _jitables.append(function)
    return function


def native(emit: Callable[..., Any]) -> Callable[[Function], Function]:
    """In kernels, replace a function by the LLVM code that `emit(builder, *arguments)` writes.

    An array reaches `emit` as the pointer to its data. It returns nothing.
    """

    def replace(function: Function) -> Function:
        _natives[function] = emit
        return function

    return replace


def kernel(function: Function) -> Function:
    """Compile a function on its first call, and keep the result on disk where that is possible.

    Only Python may call it: what kernels share is `jitable`.
    """
    kernels.append(function)
    compiled = functools.cache(lambda: _compile(function))
    return cast(Function, functools.wraps(function)(lambda *arguments: compiled()(*arguments)))


def should_interpret(rows: Sized) -> bool:
    """Whether to spare this process the compiler: for a lone row, until something else has loaded it."""
    return len(rows) == 1 and not _registered


def rows_kernel(function: Function) -> Function:
    """A kernel over the rows of its first argument, which runs as plain Python if it `should_interpret`."""
    compiled = kernel(function)

    @functools.wraps(function)
    def run(rows: Any, *others: Any) -> Any:
        return function(rows.tolist(), *others) if should_interpret(rows) else compiled(rows, *others)

    return cast(Function, run)


def sources_of(module: str) -> dict[str, str]:
    """The text of a module, and of every one of ours that it imports, however indirectly."""
    sources, waiting = {}, [module, __name__]
    while waiting:
        if (name := waiting.pop()) not in sources:
            sources[name] = _source(name)
            for origin, names in _IMPORT.findall(sources[name]):
                for member in re.findall(r"\w+", names):
                    waiting.append(f"{origin}.{member}" if f"{origin}.{member}" in sys.modules else origin)
    return sources


@functools.cache
def _source(module: str) -> str:
    return Path(inspect.getfile(importlib.import_module(module))).read_text("utf-8")


@functools.cache
def _digest(module: str) -> str:
    if getattr(sys, "frozen", False):  # such a program has no sources, and Numba watches its executable
        return "frozen"
    return hashlib.sha256(repr(sorted(sources_of(module).items())).encode()).hexdigest()[:8]


def compile_for(function: Callable[..., Any], game: Any, encoding: Any) -> Any:
    """A kernel of a function, with two modules for its first arguments, which Python could not pass it."""

    def bound(*arguments: Any) -> Any:
        return function(game, encoding, *arguments)

    bound.__module__ = function.__module__
    bound.__name__ = f"{function.__name__}_{encoding.__name__.rpartition('.')[2]}"
    return _compile(bound, function)


def _compile(function: Callable[..., Any], body: Callable[..., Any] | None = None) -> Any:
    import numba.extending

    from briscola_env.engine.numba_cache import keep_on_disk

    if numba.config.DISABLE_JIT:  # NUMBA_DISABLE_JIT=1, for a debugger
        return function
    with _setting_up:
        _register_callees()
        if body and body not in _registered:
            numba.extending.register_jitable(forceinline=True)(body)
            _registered.add(body)
    # Numba's cache notices a change only in the kernel's own file, so the name under which it is
    # kept includes a digest of every file that it can reach.
    function.__qualname__ = f"{function.__name__}_{_digest(function.__module__)}"
    return keep_on_disk(numba.njit(nogil=True, no_cfunc_wrapper=True)(function))


def _register_callees() -> None:
    from numba.extending import overload, register_jitable

    for function in _stand_ins.keys() - _registered:
        overload(function, jit_options=_INLINED, strict=False)(_giving(_stand_ins[function]))
        _registered.add(function)
    for function in _natives.keys() - _registered:
        _register_native(function, _natives[function])
        _registered.add(function)
    modules = [module for name, module in sys.modules.copy().items() if name.startswith(_PLAIN_FOLDERS)]
    plain: list[Callable[..., Any]] = [
        function
        for module in modules
        for function in vars(module).values()
        if inspect.isfunction(function) and function.__module__ == module.__name__
    ]
    for function in {*plain, *_jitables} - _registered:
        register_jitable(**_INLINED)(function)
        _registered.add(function)


def _giving(function: Callable[[int], int]) -> Callable[[Any], Any]:
    return lambda mask: function


def _register_native(function: Callable[..., Any], emit: Callable[..., Any]) -> None:
    from numba import types
    from numba.extending import lower_builtin, type_callable

    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        arguments = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else context.cast(builder, value, kind, types.int64)
            for kind, value in zip(call.args, values, strict=True)
        ]
        emit(builder, *arguments)
        return context.get_dummy_value()

    type_callable(function)(lambda _: functools.wraps(function)(lambda *_: types.none))
    lower_builtin(function, types.VarArg(types.Any))(lower)
