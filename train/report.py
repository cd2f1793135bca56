"""What a run shows as it goes: a progress bar, and TensorBoard logs."""

import contextlib
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from rich import progress as bars
from rich.console import Console
from rich.markup import escape
from torch.utils.tensorboard import SummaryWriter

from briscola_env.game.variants import table_name
from briscola_env.train.curve import Point
from briscola_env.train.folder import LOG_SUFFIX
from briscola_env.train.pools import curves_table
from briscola_env.train.ppo import Learner

_ROUNDS_PER_LOG = 10


class Report:
    """It is silent in all but the main process. Failing to write the logs is no reason to stop training."""

    def __init__(self, learner: Learner) -> None:
        self._learner, self._began_at = learner, learner.progress.decisions
        self._console = Console(
            stderr=True, highlight=False, soft_wrap=True, quiet=not learner.cluster.is_main
        )
        columns = (
            bars.BarColumn(),
            bars.TaskProgressColumn(),
            bars.TimeRemainingColumn(),
            "{task.description}",
        )
        self._bar = bars.Progress(*columns, console=self._console, disable=not self._console.is_terminal)
        self._task = self._bar.add_task("starting", total=learner.config.decisions, completed=self._began_at)
        self._warned: set[str] = set()
        self._writer: SummaryWriter | None = None
        self._unlogged: list[tuple[str, float, int]] | None = [] if learner.cluster.is_main else None
        self._hook = threading.excepthook

    def __enter__(self) -> Self:
        config, size = self._learner.config, self._learner.cluster.size
        precision = str(self._learner.dtype).removeprefix("torch.")
        actor, processes = f" {config.actor}".rstrip(), f", {size} processes" if size > 1 else ""
        line = (
            f"Training{actor} for {table_name(config.players)} in {precision} on {config.device}{processes}"
        )
        self._console.print(line, markup=False)
        threading.excepthook = self._on_thread_error
        if self._learner.cluster.is_main:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._giving_up_on_error():
            if self._writer:
                self._writer.close()
        if self._bar.live.is_started:
            self._bar.stop()
        threading.excepthook = self._hook

    def round(self, measures: dict[str, float], notable: bool) -> None:
        self._show()
        if notable or self._learner.progress.rounds % _ROUNDS_PER_LOG == 0:
            self._log(measures)

    def point(self, point: Point) -> None:
        status = self._show()
        if not self._console.is_terminal:
            self._console.print(status)
        shown = {"score": point.score, "thrown_in": point.thrown_in, "contracts_made": point.made}
        self._log({name: value for name, value in shown.items() if value is not None})

    def warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self._console.print(f"warning: {message}; training goes on", markup=False)

    def begin_log(self, folder: Path) -> None:
        """Until now the folder may have been another run's, so the measures have waited."""
        waiting, self._unlogged = self._unlogged or [], None
        hide_from = self._began_at + 1 if self._began_at else 0
        with self._giving_up_on_error():
            self._writer = SummaryWriter(
                str(folder), purge_step=hide_from, flush_secs=10, filename_suffix=LOG_SUFFIX
            )
            for entry in waiting:
                self._writer.add_scalar(*entry)

    def _show(self) -> str:
        config, progress = self._learner.config, self._learner.progress
        status = f"{progress.decisions / 1e6:,.2f}M decisions"
        if progress.curve:
            status += f", {progress.curve[-1]} {escape(curves_table(config.opponent, config.partner))}"
        self._bar.update(self._task, completed=progress.decisions, description=status)
        return status

    def _log(self, measures: dict[str, float]) -> None:
        with self._giving_up_on_error():
            for name, value in measures.items():
                entry = name, value, self._learner.progress.decisions
                if self._writer:
                    self._writer.add_scalar(*entry)
                elif self._unlogged is not None:
                    self._unlogged.append(entry)

    def _on_thread_error(self, failure: threading.ExceptHookArgs) -> None:
        if not isinstance(failure.exc_value, OSError):  # the writer raises that one again in our thread
            self._hook(failure)

    @contextlib.contextmanager
    def _giving_up_on_error(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self._writer = None
            self.warn(f"no more TensorBoard logs: {error.strerror}")
