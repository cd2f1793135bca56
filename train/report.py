"""What a run shows as it goes: a progress bar, and TensorBoard logs."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from rich import progress as bars
from rich.console import Console
from rich.markup import escape
from torch.utils.tensorboard import SummaryWriter

from briscola_env.train.ppo import Learner

Report = Callable[[dict[str, float]], None]

_ROUNDS_PER_LOG = 10


@contextlib.contextmanager
def reporting(learner: Learner, logs: Path, rival: str) -> Iterator[Report]:
    """Yields the function to call after each round with its measures, "score" among them if it is new."""
    console = Console(stderr=True, highlight=False)
    config, progress = learner.config, learner.progress
    precision = str(learner.dtype).removeprefix("torch.")
    processes = f", {learner.cluster.size} processes" if learner.cluster.size > 1 else ""
    console.print(f"Training for {config.players} players in {precision} on {config.device}{processes}")
    columns = (bars.BarColumn(), bars.TaskProgressColumn(), bars.TimeRemainingColumn(), "{task.description}")
    with _Log(logs, progress.decisions, console) as log, bars.Progress(*columns, console=console) as bar:
        task = bar.add_task("starting", total=config.decisions, completed=progress.decisions)

        def report(measures: dict[str, float]) -> None:
            status = f"{progress.decisions / 1e6:,.2f}M decisions"
            if progress.curve:
                status += f", {progress.curve[-1][1]:.1%} against {escape(rival)}"
            bar.update(task, completed=progress.decisions, description=status)
            if "score" in measures and not console.is_terminal:
                console.print(status)
            if "score" in measures or progress.rounds % _ROUNDS_PER_LOG == 0:
                log.write(measures, progress.decisions)

        yield report


class _Log(contextlib.AbstractContextManager["_Log"]):
    """TensorBoard logs. Failing to write them, as on a full disk, is no reason to stop training."""

    def __init__(self, folder: Path, resumed_at: int, console: Console) -> None:
        self._console, self._hook = console, threading.excepthook
        threading.excepthook = self._on_thread_error
        self._writer: SummaryWriter | None = None
        with self._giving_up_on_error():
            self._writer = SummaryWriter(str(folder), purge_step=resumed_at + 1, flush_secs=10)

    def write(self, measures: dict[str, float], decisions: int) -> None:
        with self._giving_up_on_error():
            for name, value in measures.items():
                if self._writer:
                    self._writer.add_scalar(name, value, decisions)

    def __exit__(self, *_: object) -> None:
        with self._giving_up_on_error():
            if self._writer:
                self._writer.close()
        threading.excepthook = self._hook

    def _on_thread_error(self, failure: threading.ExceptHookArgs) -> None:
        if not isinstance(failure.exc_value, OSError):  # the writer raises that one again in our thread
            self._hook(failure)

    @contextlib.contextmanager
    def _giving_up_on_error(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._writer = None
            self._console.print(f"No more TensorBoard logs: {error.strerror}", markup=False)
