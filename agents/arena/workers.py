"""Worker processes that need no `__main__` guard, do not hear Ctrl-C, and end with their parent.

`multiprocessing` either forks, which is unsafe beside threads, or runs the caller's script again, and
loky's workers outlive a parent that is killed. These are fresh interpreters that read calls from a pipe.
"""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

import cloudpickle

from briscola_env.formats.errors import BriscolaError

MAX_JOBS = 256

_CALLS_AHEAD = 8  # for each worker, which bounds the answers that wait to be taken
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

Hear = Callable[[Any], object]


class _Told(NamedTuple):
    news: object


class Workers:
    """So many processes, started when first needed."""

    def __init__(self, count: int) -> None:
        # A frozen program's `sys.executable` is no interpreter: it would start the whole program again.
        self.count = 1 if getattr(sys, "frozen", False) else count
        self._processes: list[subprocess.Popen[bytes]] = []
        self._idle: queue.SimpleQueue[subprocess.Popen[bytes]] = queue.SimpleQueue()
        self._threads = ThreadPoolExecutor(count)  # each waits on one pipe

    def prepare(self, make: Callable[[], object]) -> None:
        """Have every worker call `make`, and keep what it returns for `map`."""
        while len(self._processes) < self.count:
            self._processes.append(_start())
            self._idle.put(self._processes[-1])
        try:
            call = cloudpickle.dumps(partial(_keep, make))
        except Exception as error:  # a checkpoint's actor is the user's class
            raise BriscolaError(f"an agent cannot be sent to a worker ({error}): use one job") from None
        for future in [self._threads.submit(_call, process, call) for process in self._processes]:
            _result(future)

    def map(
        self, function: Callable[..., Any], arguments: Iterable[tuple[Any, ...]], hear: Hear = lambda _: None
    ) -> Generator[Any, None, None]:
        """In order, `function(kept, *each)` from whichever worker is free.

        `hear` gets what the calls `tell`, also in their order, and even if they are stopped.
        """
        asked: deque[tuple[Future[Any], deque[Any]]] = deque()

        def pass_on(news: deque[Any]) -> None:
            while news:
                hear(news.popleft())

        def oldest() -> Any:
            future, news = asked[0]
            answer = _result(future, partial(pass_on, news))
            asked.popleft()
            return answer

        try:
            for each in arguments:
                call, news = pickle.dumps(partial(_use, function, *each)), deque[Any]()
                asked.append((self._threads.submit(self._call_any, call, news.append), news))
                if len(asked) > _CALLS_AHEAD * self.count:
                    yield oldest()
            while asked:
                yield oldest()
        finally:
            for _, news in asked:
                pass_on(news)

    def close(self) -> None:
        for process in self._processes:
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._processes:
            with contextlib.suppress(OSError), process:  # which closes its pipes, and waits for it
                pass

    def _call_any(self, call: bytes, hear: Hear) -> Any:
        process = self._idle.get()
        try:
            return _call(process, call, hear)
        finally:
            self._idle.put(process)


def _result(future: Future[Any], meanwhile: Callable[[], None] = lambda: None) -> Any:
    waiting = True
    while waiting:
        waiting = bool(wait([future], timeout=0.2).not_done)  # on Windows, Ctrl-C cannot end a longer wait
        meanwhile()
    return future.result()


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


def _call(process: "subprocess.Popen[bytes]", call: bytes, hear: Hear = lambda _: None) -> Any:
    calls, answers = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
    try:
        pickle.dump(call, calls)
        calls.flush()
        while isinstance(answer := pickle.load(answers), _Told):
            hear(answer.news)
    except (OSError, EOFError, pickle.UnpicklingError):
        process.kill()
        raise BriscolaError(f"a worker ended with status {process.wait()}: try one job, to see why") from None
    if isinstance(answer, Exception):
        raise answer
    return answer


# The rest runs in a worker.

_kept: list[object] = []
_answers: list[IO[bytes]] = []


def tell(news: object) -> None:
    """Send the parent something in mid-call."""
    _send(_Told(news))


def _send(answer: object) -> None:
    sys.stdout.flush()
    pickle.dump(answer, _answers[0])
    _answers[0].flush()


def _keep(make: Callable[[], object]) -> None:
    _kept[:] = [make()]


def _use(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*_kept, *arguments)


def serve() -> None:
    calls = os.fdopen(os.dup(0), "rb")
    _answers.append(os.fdopen(os.dup(1), "wb"))
    # An agent that prints or reads must not disturb the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    asked: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(calls, asked), daemon=True).start()
    while True:
        try:
            answer = pickle.loads(asked.get())()
        except Exception as error:
            answer = _sendable(error)
        _send(answer)


def _sendable(error: Exception) -> object:
    story = f"In a worker: {traceback.format_exc()}"
    error.add_note(story)
    try:
        return pickle.loads(pickle.dumps(error))
    except Exception:
        return RuntimeError(story)


def _listen(calls: IO[bytes], asked: queue.SimpleQueue[bytes]) -> None:
    """The pipe closes however the parent ends, and the worker then ends too, even in mid-call."""
    try:
        while True:
            asked.put(pickle.load(calls))
    finally:
        os._exit(1)
