"""Worker processes that need no `__main__` guard, and that end with their parent.

`multiprocessing` either forks, which is unsafe beside threads, or runs the caller's script again.
These are fresh interpreters that read calls from a pipe.
"""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import IO, Any, cast

from briscola_env.formats.errors import BriscolaError

MAX_JOBS = 256

Call = Callable[[], Any]
"""It is pickled, so it must be a module's function or a `functools.partial` of one."""

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class CallFailedError(Exception):
    """A call raised in a worker. The message is that error's."""


class Workers:
    """So many processes, started when first needed."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._processes: list[subprocess.Popen[bytes]] = []
        self._threads = ThreadPoolExecutor(count)  # each waits on one pipe

    def each(self, call: Call) -> list[Any]:
        """Make the same call in every worker."""
        return self.map([call] * self.count, places=range(self.count))

    def map(
        self,
        calls: Sequence[Call],
        places: Sequence[int] | None = None,
        on_answer: Callable[[Any], object] | None = None,
    ) -> list[Any]:
        """The calls' answers. Each goes to the worker that `places` names, or else to the first one free."""
        while len(self._processes) < self.count:
            self._processes.append(_start())
        answers: list[Any] = [None] * len(calls)
        if places is None:
            waiting = [deque(range(len(calls)))] * self.count
        else:
            waiting = [
                deque(index for index, at in enumerate(places) if at == own) for own in range(self.count)
            ]

        def attend(process: "subprocess.Popen[bytes]", indices: deque[int]) -> None:
            while (index := _take(indices)) is not None:
                answers[index] = _call(process, calls[index])
                if on_answer:
                    on_answer(answers[index])

        attending = [
            self._threads.submit(attend, *pair) for pair in zip(self._processes, waiting, strict=True)
        ]
        while wait(attending, timeout=0.2).not_done:  # on Windows, Ctrl-C cannot end a longer wait
            pass
        for future in attending:
            future.result()
        return answers

    def close(self) -> None:
        for process in self._processes:
            process.kill()
        self._threads.shutdown()
        for process in self._processes:
            with contextlib.suppress(OSError), process:  # which closes its pipes, and waits for it
                pass


def _take(indices: deque[int]) -> int | None:
    try:
        return indices.popleft()
    except IndexError:
        return None


def _start() -> "subprocess.Popen[bytes]":
    # Users' agents may lie in the working folder.
    path = os.pathsep.join(str(Path(folder).absolute()) for folder in [*sys.path, "."])
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, **_ONE_THREAD, "PYTHONPATH": path},
        # In a group of its own it does not hear Ctrl-C, which is the parent's to deal with.
        process_group=None if sys.platform == "win32" else 0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _call(process: "subprocess.Popen[bytes]", call: Call) -> Any:
    calls, answers = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
    try:
        pickle.dump(call, calls)
        calls.flush()
        answer = pickle.load(answers)
    except (OSError, EOFError, pickle.UnpicklingError):
        process.kill()
        raise BriscolaError(f"a worker ended with status {process.wait()}: try one job, to see why") from None
    if isinstance(answer, CallFailedError):
        raise answer
    return answer


def serve() -> None:
    """A worker's life."""
    calls, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # An agent that prints or reads must not disturb the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    asked: queue.SimpleQueue[Call] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(calls, asked), daemon=True).start()
    while True:
        try:
            answer = asked.get()()
        except Exception as error:
            answer = CallFailedError(f"{type(error).__name__}: {error}")
        sys.stdout.flush()
        pickle.dump(answer, answers)
        answers.flush()


def _listen(calls: IO[bytes], asked: "queue.SimpleQueue[Call]") -> None:
    """The pipe closes however the parent ends, and the worker then ends too, even in mid-call."""
    try:
        while True:
            asked.put(pickle.load(calls))
    finally:
        os._exit(1)
