"""Numba set-up: lets kernels call the rules and the encoding, and keeps their cache honest."""

import functools
import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic, overload, register_jitable

from briscola_env.game import bits, encoding, rules

Function = TypeVar("Function", bound=Callable[..., Any])


def jitable(function: Function) -> Function:
    """Let kernels call a function that stays plain Python for everyone else.

    It cannot allocate arrays. In return, passing it one costs no reference counting.
    """
    return cast(Function, register_jitable(_nrt=False)(function))


def kernel(function: Function) -> Function:
    """Compile a function on its first call, and keep the result on disk where that is possible."""
    # Numba's cache notices a change only in the kernel's own file, so the name under which it is
    # kept includes a digest of every file that it may call into.
    function.__qualname__ += "_" + _digest(Path(inspect.getfile(function)).parent)
    try:
        return cast(Function, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # no folder is writable
        return cast(Function, numba.njit(nogil=True)(function))


@functools.cache
def _digest(folder: Path) -> str:
    sources = [path.read_bytes() for path in sorted(folder.glob("*.py"))]
    called = [source for source in sources if b"@jitable" in source]
    game = [Path(__file__).with_name(f"{name}.py").read_bytes() for name in _GAME_MODULES]
    return hashlib.sha256(b"".join(game + called)).hexdigest()[:8]


_GAME_MODULES = ("cards", "rules", "encoding", "shuffle", "compiled")


def _count_ones(context: Any, mask: Any) -> Any:
    return mask(mask), lambda _context, builder, _signature, args: builder.ctpop(args[0])


_ones = intrinsic(_count_ones)
overload(bits.count)(lambda mask: lambda mask: _ones(mask))
overload(bits.lowest)(lambda mask: lambda mask: _ones((mask & -mask) - 1))

for _module in (rules, encoding):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            jitable(_function)
