"""Starting a run's other processes on this machine, and seeing that none outlives the run."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from torch import distributed

from briscola_env.formats.errors import BriscolaError
from briscola_env.train.cluster import INTERFACE, Cluster, LostProcessError, joined

# Not multiprocessing, which would run the user's script again. Ctrl-C is for the main process to answer.
_PROGRAM = """
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = {path!r}
from briscola_env.train import loop, workers
workers.work(loop.follow, {folder!r}, {rank}, {size})
"""
_LOOPBACK = {"linux": "lo", "darwin": "lo0"}


@contextlib.contextmanager
def started(size: int) -> Iterator[Cluster]:
    """A cluster of which this process is the main one. They meet through files in a temporary folder."""
    if size == 1:
        yield Cluster()
        return
    if getattr(sys, "frozen", False):  # its `sys.executable` would start the whole program again
        raise BriscolaError("a frozen program cannot start other processes: set processes to 1")
    try:
        meeting_place = tempfile.TemporaryDirectory(prefix="briscola-")
    except OSError as error:
        raise BriscolaError(f"several processes need a temporary folder: {error.strerror}") from None
    workers: dict[int, subprocess.Popen[bytes]] = {}
    with meeting_place as folder:
        try:
            for rank in range(1, size):
                path = [*map(str, sys.path), str(Path.cwd())]
                program = _PROGRAM.format(path=path, folder=folder, rank=rank, size=size)
                workers[rank] = subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE)
            while not all(Path(folder, f"ready-{rank}").exists() for rank in workers):
                if any(worker.poll() is not None for worker in workers.values()):
                    raise LostProcessError
                time.sleep(0.02)
            with _met(folder, 0, size) as cluster:
                yield cluster
        except LostProcessError:
            for complaint in Path(folder).glob("error-*"):
                raise BriscolaError(complaint.read_text("utf-8")) from None
            raise
        finally:
            for worker in workers.values():
                worker.kill()
                worker.communicate()


def work(follow: Callable[[Cluster], object], folder: str, rank: int, size: int) -> None:
    """All that a worker does. It leaves its error for the main process to report."""
    watch = threading.Thread(target=_end_with_the_main_process, args=[folder], daemon=True)
    watch.start()
    os.environ["LOCAL_RANK"] = str(rank)
    Path(folder, f"ready-{rank}").touch()
    with contextlib.ExitStack() as stack:
        try:
            follow(stack.enter_context(_met(folder, rank, size)))
        except LostProcessError:
            watch.join(1)  # if it was the main one, the watch says so
        except BriscolaError as error:
            Path(folder, f"error-{rank}").write_text(str(error), "utf-8")


@contextlib.contextmanager
def _met(folder: str, rank: int, size: int) -> Iterator[Cluster]:
    store = distributed.FileStore(str(Path(folder, "store")), size)  # type: ignore[attr-defined]
    with contextlib.ExitStack() as stack:
        if sys.platform in _LOOPBACK and INTERFACE not in os.environ:  # or they would listen to the network
            os.environ[INTERFACE] = _LOOPBACK[sys.platform]
            stack.callback(os.environ.pop, INTERFACE)
        yield stack.enter_context(joined(store=store, rank=rank, world_size=size))


def _end_with_the_main_process(folder: str) -> None:
    os.read(0, 1)  # nothing is ever sent: this returns when the pipe's other end has gone
    shutil.rmtree(folder, ignore_errors=True)
    print(f"error: {LostProcessError('the main process of the run has stopped')}", file=sys.stderr)
    os._exit(1)
