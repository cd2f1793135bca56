"""A training run from start to finish: begin or resume, train, measure, save, and stop cleanly."""

import contextlib
import signal
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from briscola_env.agents.arena.duel import evaluate
from briscola_env.agents.networks.checkpoint import Checkpoint
from briscola_env.agents.networks.network import NetworkAgent
from briscola_env.agents.registry import checkpoint_of
from briscola_env.formats.errors import BriscolaError
from briscola_env.train import run
from briscola_env.train.cluster import joined
from briscola_env.train.config import FINE_TUNING, Config
from briscola_env.train.ppo import Learner
from briscola_env.train.report import Report, reporting

SAVE_SECONDS = 30
CURVE_POINTS = 20
LONGEST_CURVE_STEP = 10_000_000
CURVE_SEED = 1 << 40  # far from the seeds that people give the arena

_MAY_CHANGE_ON_RESUME = ("decisions", "precision", "device", "threads")


@dataclass(frozen=True)
class Outcome:
    config: Config
    curve: list[tuple[int, float]]
    stopped_by: int
    """The signal that stopped the run early, or 0."""
    is_main: bool


def train(
    folder: Path, settings: dict[str, Any], *, resume: bool = False, overwrite: bool = False
) -> Outcome:
    """Train in `folder`. `settings` are those that the user gave, already checked."""
    if resume and overwrite:
        raise BriscolaError("choose one of --resume and --overwrite")
    with joined() as cluster, contextlib.ExitStack() as stack:
        plan = None
        if cluster.is_main:
            plan = _plan_resumed(folder, settings) if resume else _plan_new(folder, settings, overwrite)
        config, origin = cluster.from_main(plan)
        stack.enter_context(threadpool_limits(config.threads))
        learner = Learner(config, cluster)
        if isinstance(origin, run.SavedRun):
            origin.restore(learner)
        elif origin:
            learner.start_from(origin)

        stop = stack.enter_context(_catching_signals())
        report = None
        if cluster.is_main:
            _score(learner, hands=2)  # an opponent that cannot play fails here, before anything is written
            stack.enter_context(run.claimed(folder))
            run.save_run(folder, learner)
            if overwrite:
                run.clear_logs(folder)
            report = stack.enter_context(reporting(learner, folder / run.LOGS, _rival(config)))
        stopped_by = _train_to_the_end(learner, folder, report, stop)
        return Outcome(config, learner.progress.curve, stopped_by, cluster.is_main)


def _train_to_the_end(learner: Learner, folder: Path, report: Report | None, stop: list[int]) -> int:
    progress, saved_at, stopping = learner.progress, time.monotonic(), False
    step = max(1, min(LONGEST_CURVE_STEP, learner.config.decisions // CURVE_POINTS))
    while learner.done < 1 and not stopping:
        before, began = progress.decisions, time.monotonic()
        measures = learner.train_round()
        measures["decisions_per_second"] = (progress.decisions - before) / (time.monotonic() - began)
        stopping = learner.cluster.totals(len(stop))[0] > 0
        if report is None:
            continue
        if progress.decisions // step > before // step or learner.done >= 1:
            measures["score"] = _score(learner, hands=min(10_000, max(100, step // 400 * 2)))
            progress.curve.append((progress.decisions, measures["score"]))
        report(measures)
        if stopping or learner.done >= 1 or time.monotonic() - saved_at > SAVE_SECONDS:
            run.save_run(folder, learner)
            saved_at = time.monotonic()
    return 0 if learner.done >= 1 else next(iter(stop), signal.SIGTERM)


def _rival(config: Config) -> str:
    return config.opponent or "heuristic"


def _score(learner: Learner, hands: int) -> float:
    config, agent = learner.config, NetworkAgent("the learner", learner.checkpoint())
    return evaluate(agent, _rival(config), hands=hands, num_players=config.players, seed=CURVE_SEED).score


def _plan_new(folder: Path, settings: dict[str, Any], overwrite: bool) -> tuple[Config, Any]:
    if run.holds_a_run(folder) and not overwrite:
        raise BriscolaError(
            f"{folder} holds a run: add --resume to continue it, or --overwrite to replace it"
        )
    if not settings.get("init"):
        return Config(**settings), None
    origin: Checkpoint = checkpoint_of(settings["init"], settings.get("players"))
    shape = {"width": len(origin.actor[0][1]), "depth": len(origin.actor) - 1}
    config = Config(**{"players": origin.num_players, **FINE_TUNING, **shape, **settings})
    for key, size in shape.items():
        if getattr(config, key) < size:
            raise BriscolaError(f"{config.init} has {key} {size}: a network can grow, but not shrink")
    return config, origin


def _plan_resumed(folder: Path, settings: dict[str, Any]) -> tuple[Config, Any]:
    saved = run.load_run(folder)
    for key, value in settings.items():
        if key not in _MAY_CHANGE_ON_RESUME and value != getattr(saved.config, key):
            raise BriscolaError(
                f"the run in {folder} has {key} = {getattr(saved.config, key)!r}, which cannot change on "
                f"--resume: start a new run with --init {folder / run.POLICY}"
            )
    return replace(saved.config, **settings), saved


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
