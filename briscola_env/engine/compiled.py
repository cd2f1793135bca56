"""Numba set-up: lets kernels call the rules and the encoding, and keeps their cache honest.

Numba is imported only when a kernel is first called.
"""

import contextlib
import functools
import gc
import hashlib
import importlib
import inspect
import re
import sys
import threading
from collections.abc import Callable, Iterator, Sized
from pathlib import Path
from typing import Any, TypeVar, cast

from briscola_env.game import bits

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = "briscola_env"
_PLAIN_FOLDERS = (f"{_PACKAGE}.game.", f"{_PACKAGE}.encoding.")
_IMPORT = re.compile(rf"^from ({_PACKAGE}[\w.]*) import (\([^)]*|.*)", re.MULTILINE)


def _emit_lowest(builder: Any, mask: Any) -> Any:
    from llvmlite import ir

    return builder.cttz(mask, ir.IntType(1)(0))


kernels: list[Callable[..., Any]] = []
"""Those of every module that has been imported."""
_jitables: list[Callable[..., Any]] = []
_natives: dict[Callable[..., Any], Callable[..., Any]] = {
    bits.count: lambda builder, mask: builder.ctpop(mask),
    bits.lowest: _emit_lowest,
}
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

    An array reaches `emit` as the pointer to its data. It returns an integer, or nothing.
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
    sources, waiting = {}, [module, f"{_PACKAGE}.engine.numba_calls", __name__]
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
    return hashlib.sha256(repr(sorted(sources_of(module).items())).encode()).hexdigest()[:8]


def _compile(function: Callable[..., Any]) -> Any:
    import numba

    from briscola_env.engine.numba_cache import KernelCache
    from briscola_env.engine.numba_pipeline import KernelCompiler

    if numba.config.DISABLE_JIT:  # NUMBA_DISABLE_JIT=1, for a debugger
        return function
    with _setting_up:
        _register_callees()
    # Numba's cache notices a change only in the kernel's own file, so the name under which it is
    # kept includes a digest of every file that it can reach.
    function.__qualname__ = f"{function.__name__}_{_digest(function.__module__)}"
    compiled = numba.njit(nogil=True, no_cfunc_wrapper=True, pipeline_class=KernelCompiler)(function)
    compiled._cache = KernelCache(function)
    compiled.compile = _collector_paused()(compiled.compile)
    return compiled


@contextlib.contextmanager
def _collector_paused() -> Iterator[None]:
    """The compiler makes millions of objects that last, which the collector would go over again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _register_callees() -> None:
    from briscola_env.engine.numba_calls import register_native, register_plain

    for function in _natives.keys() - _registered:
        register_native(function, _natives[function])
        _registered.add(function)
    modules = [module for name, module in sys.modules.copy().items() if name.startswith(_PLAIN_FOLDERS)]
    plain: list[Callable[..., Any]] = [
        function
        for module in modules
        for function in vars(module).values()
        if inspect.isfunction(function) and function.__module__ == module.__name__
    ]
    for function in {*plain, *_jitables} - _registered:
        register_plain(function)
        _registered.add(function)
