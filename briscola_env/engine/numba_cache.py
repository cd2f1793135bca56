"""A kernel's cache on disk, which may be damaged, full or read-only. Importing this loads Numba.

Numba's own `cache=True` fails in each of those cases, and its public interface has no remedy. So this
file, alone, reaches into `numba.core`, and pyproject.toml bounds Numba's version for its sake.
"""

import contextlib
import functools
import logging
import multiprocessing
import pickle
import zlib
from collections.abc import Callable
from typing import Any

from numba.core.caching import CompileResultCacheImpl, FunctionCache, NullCache
from numba.core.serialize import dumps

log = logging.getLogger(__name__)
failures: list[str] = []
"""Why kernels could not be saved. They run all the same, and are compiled again next time."""


class _Checked(CompileResultCacheImpl):  # type: ignore[misc]
    """Keeps a checksum beside the machine code, since running damaged code would crash the process."""

    def reduce(self, compiled: Any) -> tuple[int, bytes]:
        data = dumps(super().reduce(compiled))
        return zlib.crc32(data), data

    def rebuild(self, context: Any, stored: tuple[int, bytes]) -> Any:
        checksum, data = stored
        return super().rebuild(context, pickle.loads(data)) if zlib.crc32(data) == checksum else None


class _CheckedAnywhere(_Checked):
    """Numba passes over a folder that it cannot write to, as in an image that was compiled ahead of time."""

    _locator_classes = tuple(
        type(locator.__name__, (locator,), {"ensure_cache_path": lambda _: None})
        for locator in CompileResultCacheImpl._locator_classes
    )


class _Writable(FunctionCache):  # type: ignore[misc]
    _impl_class = _Checked

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        # Numba would hash a closure's pickle, which differs from one program to the next. The name of a
        # game's kernel already tells its game and its sources.
        if self._py_func.__closure__:
            return signature, codegen.magic_tuple()
        return super()._index_key(signature, codegen)


class _Preferred(_Writable):
    _impl_class = _CheckedAnywhere


class _KernelCache(NullCache):  # type: ignore[misc]
    """Reads from Numba's first choice of folder, and from the first that can be written to."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._caches = []
        for kind in (_Preferred, _Writable):
            with contextlib.suppress(RuntimeError):  # there is no such folder
                self._caches.append(kind(function))

    def load_overload(self, arguments: Any, context: Any) -> Any:
        for cache in self._caches:
            try:
                compiled = cache.load_overload(arguments, context)
            except Exception:  # unpickling a damaged file can raise anything
                with contextlib.suppress(OSError):
                    cache.flush()
                continue
            # Two processes that save at once can leave the index pointing at the other's code.
            if compiled is not None and compiled.signature.args == tuple(arguments):
                return compiled
        _announce_compiling()
        return None

    def save_overload(self, arguments: Any, compiled: Any) -> None:
        try:
            self._caches[-1].save_overload(arguments, compiled)
        except Exception as error:
            failures.append(str(error))


def keep_on_disk(dispatcher: Any) -> Any:
    dispatcher._cache = _KernelCache(dispatcher.py_func)
    return dispatcher


@functools.cache
def _announce_compiling() -> None:
    if multiprocessing.parent_process() is None:
        log.warning(
            "Compiling Briscola's engine for this machine, which takes some seconds and is then cached. "
            "`briscola compile` does it ahead of time."
        )
