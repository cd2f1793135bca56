"""A training run from start to finish: begin or resume, train, measure, save, and stop cleanly."""

import contextlib
import math
import signal
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from threadpoolctl import threadpool_limits

from briscola_env.agents.networks.checkpoint import checkpoint_bytes
from briscola_env.agents.networks.custom import ActorClass
from briscola_env.formats.errors import BriscolaError
from briscola_env.train import folder as files
from briscola_env.train import run, scoring, workers
from briscola_env.train.cluster import Cluster, joined, require_gpus, under_torchrun
from briscola_env.train.config import Config
from briscola_env.train.plan import Plan, plan_new, plan_resumed
from briscola_env.train.pools import Objects
from briscola_env.train.ppo import Learner, custom_actor
from briscola_env.train.report import Report

SAVE_SECONDS = 30


@dataclass(frozen=True)
class Outcome:
    plan: Plan
    progress: run.Progress
    stopped_by: int
    """The signal that stopped the run early, or 0."""
    is_main: bool


def train(
    folder: Path,
    settings: dict[str, Any],
    *,
    actor: ActorClass | None = None,
    objects: Objects | None = None,
    config_file: Path | None = None,
    check: Callable[[Config], object] = lambda _: None,
    resume: bool = False,
    overwrite: bool = False,
) -> Outcome:
    """Train in `folder`. `settings` are those that the user gave, already checked.

    `check` may refuse the whole settings before anything is written.
    """
    if resume and overwrite:
        raise BriscolaError("choose one of --resume and --overwrite")
    if under_torchrun():
        settings = {"processes": 1} | settings  # whatever a resumed run had
        if settings["processes"] > 1:
            raise BriscolaError("torchrun has started the processes: leave out --processes")

    def prepare() -> Plan:
        if resume:
            stack.enter_context(files.locked(run.state_of(folder).parent))
        plan = (
            plan_resumed(folder, settings, actor, objects) if resume else plan_new(settings, actor, objects)
        )
        check(plan.config)
        rewrites_config = config_file and not files.describes(config_file, plan.config)
        files.check_spared(
            folder, [*plan.inputs, *([config_file] if config_file and rewrites_config else [])]
        )
        if plan.config.device == "cuda" and not under_torchrun():
            require_gpus(plan.config.processes)
        with torch.random.fork_rng(devices=[]):
            custom_actor(plan)  # a faulty one is refused here
        if not resume:
            files.check_replaceable(folder, overwrite)  # or a refusal would leave the lock's file there
            stack.enter_context(files.locked(folder))
        files.check_replaceable(folder, resume or overwrite)  # only under the lock does this hold
        return plan

    with _memory_explained(), contextlib.ExitStack() as stack:
        if under_torchrun():
            cluster = stack.enter_context(joined())
            plan = cluster.from_main(prepare)
        else:
            plan = prepare()
            cluster = stack.enter_context(workers.started(plan.config.processes))
            cluster.from_main(lambda: plan)
        return _take_part(plan, cluster, folder)


def follow(cluster: Cluster) -> None:
    """The part of a process that `workers.started` began."""
    with _memory_explained():
        _take_part(cluster.from_main(), cluster, None)


def _take_part(plan: Plan, cluster: Cluster, folder: Path | None) -> Outcome:
    with contextlib.ExitStack() as stack:
        stack.enter_context(threadpool_limits(plan.config.threads))
        learner = Learner(plan, cluster)
        caught = stack.enter_context(_catching_signals())
        report = stack.enter_context(Report(learner))
        keeper = _Keeper(folder if cluster.is_main else None, learner, report)
        finished = _train_to_the_end(learner, report, keeper, caught)
        stopped_by = 0 if finished else next(iter(caught), signal.SIGTERM)
        return Outcome(plan, learner.progress, stopped_by, cluster.is_main)


class _Keeper:
    """Saves the run. The first save follows the first round, so an old run outlives a new one that fails."""

    def __init__(self, folder: Path | None, learner: Learner, report: Report) -> None:
        self._folder, self._learner, self._report = folder, learner, report
        self._began_at, self._saved_at = learner.progress.rounds, -math.inf

    def save_if_due(self) -> None:
        if (
            self._learner.progress.rounds > self._began_at
            and time.monotonic() - self._saved_at > SAVE_SECONDS
        ):
            self.save(last=False)

    def save(self, last: bool) -> None:
        folder, learner = self._folder, self._learner
        if folder is None or learner.progress.rounds == 0:
            return
        saved = run.SavedRun(learner.config, learner.progress, learner.state())
        policy_saved = run.save_run(folder, saved, checkpoint_bytes(learner.checkpoint()), self._report.warn)
        if self._saved_at == -math.inf:
            files.clear_leftovers(folder, old_logs=self._began_at == 0)
            self._report.begin_log(folder / files.LOGS)
        self._saved_at = time.monotonic()
        if last and not policy_saved:
            raise BriscolaError(
                f"the run is saved, but not {folder / files.POLICY}: free it, and add --resume"
            )


def _train_to_the_end(learner: Learner, report: Report, keeper: _Keeper, caught: list[int]) -> bool:
    """Whether it got there. All processes take the same path through this."""

    def stopping() -> bool:
        return learner.cluster.totals(len(caught))[0] > 0

    def score_if_due() -> None:
        if scoring.is_due(learner) and (point := scoring.score(learner, stopping)):
            learner.progress.curve.append(point)
            report.point(point)

    score_if_due()
    while learner.done < 1 and not stopping():
        keeper.save_if_due()
        before, began = learner.progress.decisions, time.monotonic()
        measures = learner.train_round()
        measures["decisions_per_second"] = (learner.progress.decisions - before) / (time.monotonic() - began)
        report.round(measures, notable=scoring.is_due(learner))
        score_if_due()
    keeper.save(last=True)
    return learner.done >= 1 and not scoring.is_due(learner)


@contextlib.contextmanager
def _memory_explained() -> Iterator[None]:
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        # On a processor, only its message tells PyTorch's failure to allocate from its other errors.
        if not isinstance(error, MemoryError | torch.OutOfMemoryError) and "alloc" not in str(error):
            raise
        raise BriscolaError(
            "training ran out of memory: lower hands_per_round, width or depth, or raise minibatches. "
            "The folder is as it was last saved"
        ) from error


@contextlib.contextmanager
def _catching_signals() -> Iterator[list[int]]:
    """Note Ctrl-C and SIGTERM in a list, so that the round can finish and be saved."""
    caught: list[int] = []
    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    previous = {number: signal.signal(number, lambda number, _: caught.append(number)) for number in numbers}
    try:
        yield caught
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
