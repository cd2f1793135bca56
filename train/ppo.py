"""Self-play PPO: play a round of hands, then take one pass of clipped policy steps over them."""

import contextlib
from collections.abc import Iterator
from dataclasses import asdict

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from briscola_env.agents.networks.checkpoint import Checkpoint, CustomCheckpoint
from briscola_env.agents.networks.custom import LOWEST_LOGIT, CustomActor, Seen
from briscola_env.agents.seeding import global_generators_seeded
from briscola_env.encoding.arrays import Floats, Ints
from briscola_env.engine.raw import RawBatch
from briscola_env.formats.errors import BriscolaError
from briscola_env.game.options import Options
from briscola_env.train.cluster import Cluster
from briscola_env.train.folder import STATE
from briscola_env.train.model import ActorCritic, MlpActor, choose_precision, fill
from briscola_env.train.optimizer import Optimizer
from briscola_env.train.plan import Plan
from briscola_env.train.pools import POOLS, shares
from briscola_env.train.rollout import Experience, play_round
from briscola_env.train.run import Progress, SavedRun
from briscola_env.train.seating import Seating
from briscola_env.train.slots import Schedule
from briscola_env.train.sources import without_folders
from briscola_env.train.variants import TRAINING

WARM_UP = 0.03  # the share of a run over which the learning rates rise
FITTING_WEIGHT = 0.001  # beside the policy gradient, with which it shares the network


class Learner:
    """All of a run that changes. A round depends only on this, since it is seeded by its number."""

    def __init__(self, plan: Plan, cluster: Cluster) -> None:
        self.config = config = plan.config
        self.cluster = cluster
        torch.set_num_threads(config.threads)
        self.device = cluster.device(config.device)
        self.dtype = cluster.from_main(lambda: choose_precision(config.precision, self.device))
        with self._seeded(config.seed):
            actor = custom_actor(plan) or MlpActor(config.players, config.width, config.depth)
            self.model = ActorCritic(actor, config.width, config.depth).to(self.device)
        self._take_from_main(actor.state_dict())  # it may have drawn its weights from elsewhere
        self.optimizer = Optimizer(self.model, config, self.dtype, cluster)
        self.seating = Seating(config, actor, plan.members)
        snapshots = nn.ModuleList(self.seating.snapshots)
        self._networks = nn.ModuleDict({"actor": actor, "critic": self.model.critic, "snapshots": snapshots})
        self.progress = Progress()
        if isinstance(plan.origin, SavedRun):
            self._restore(plan.origin.tensors)
            self.progress = plan.origin.progress
        elif plan.origin:
            self.model.start_from(plan.origin)
            self.progress.inherited = plan.origin.decisions
        self.progress.hashes |= plan.hashes
        self.progress.versions |= plan.versions

    @property
    def done(self) -> float:
        """The share of the run that is behind it."""
        return self.progress.decisions / self.config.decisions

    def state(self) -> dict[str, Tensor]:
        return self._networks.state_dict() | self.optimizer.state()

    def _restore(self, saved: dict[str, Tensor]) -> None:
        moments = self.optimizer.state()
        try:
            tensors = saved | {name: saved[name] for name in self.state()}  # none may be missing
            for name, moment in moments.items():
                moment.copy_(tensors.pop(name))
            fill(self._networks, tensors, self.device)
        except (AttributeError, KeyError, RuntimeError):
            if actor := self.config.actor:
                raise BriscolaError(
                    f"the actor {actor} no longer has the weights that {STATE} holds"
                ) from None
            raise BriscolaError(f"{STATE} is damaged: its tensors do not fit its settings") from None

    def _take_from_main(self, tensors: dict[str, Tensor]) -> None:
        """Make these tensors of a user's actor the main process's, whatever their types and shapes."""
        if self.cluster.size > 1 and isinstance(self.model.actor, CustomActor):
            mains = self.cluster.from_main(
                lambda: {name: tensor.detach().cpu() for name, tensor in tensors.items()}
            )
            fill(self.model.actor, mains, self.device)

    def checkpoint(self) -> Checkpoint | CustomCheckpoint:
        """It may be shared, so it names a file by its name and hash, not by its path."""
        settings = asdict(self.config)
        for key in ("init", *POOLS):
            if isinstance(settings[key], str):
                settings[key] = without_folders(settings[key])
            else:  # as pairs, since two files may have one name
                settings[key] = [
                    [without_folders(name), part] for name, part in shares(settings[key]).items()
                ]
        settings |= {f"{key}_sha256": digest for key, digest in self.progress.hashes.items()}
        return self.model.to_checkpoint(settings, self.progress.inherited + self.progress.decisions)

    def train_round(self) -> dict[str, float]:
        config, done = self.config, self.done
        seeds = np.random.SeedSequence([config.seed, self.progress.rounds, self.cluster.rank])
        rng = np.random.default_rng(seeds)
        schedule = Schedule(
            _between(config.points_weight_start, config.points_weight_end, done),
            _between(config.entropy_start, config.entropy_end, done),
            _between(config.bid_temperature_start, config.bid_temperature_end, done),
        )
        with self._seeded(int(seeds.generate_state(1)[0])):
            fixed = self.seating.draw(done, rng)
            experience = play_round(self.model.eval(), self.dtype, config, fixed, schedule, rng)
            measures = self._learn(experience, schedule, rng)
        self.progress.rounds += 1
        self.progress.decisions += self.cluster.totals(int(experience.by_learner.sum()))[0]
        self.seating.remember(self.model.actor, done, self.done, self.device)
        return measures

    def _learn(
        self, experience: Experience, schedule: Schedule, rng: np.random.Generator
    ) -> dict[str, float]:
        config, done, actor = self.config, self.done, self.model.train().actor
        rate_scale = min(1.0, (done + 0.001) / WARM_UP) * (1 - done)
        measures = []
        order = rng.permutation(len(experience.words))
        for moves in np.array_split(order, min(config.minibatches, len(order))):
            loss, measured = self._loss(experience, moves, schedule)
            with actor.blamed("cannot learn") if isinstance(actor, CustomActor) else contextlib.nullcontext():
                loss.backward()  # type: ignore[no-untyped-call]
            critic_before = [tensor.detach().clone() for tensor in self.model.critic.parameters()]
            self.optimizer.step(rate_scale)
            measures.append(measured)
        _step_back(self.model.critic, critic_before, TRAINING[config.variant].CRITIC_STEPS_BACK)
        self._take_from_main(dict(actor.named_buffers()))  # such as a batch norm's running means
        means = torch.stack(measures).mean(0)
        sums = [tensor.detach().sum() for tensor in self.model.parameters() if tensor.requires_grad]
        if not sum(sums, means.sum()).isfinite():
            fault = f"the actor {config.actor} has a gradient of NaN, or " if config.actor else ""
            raise BriscolaError(f"{fault}training diverged: start again with lower learning rates")
        return dict(zip((*_MEASURES, _EXTRA_LOSS), means.tolist(), strict=False))

    @contextlib.contextmanager
    def _seeded(self, seed: int) -> Iterator[None]:
        """For first weights, dropout and the pools' agents. The caller's own draws are left as they were."""
        gpus = [self.device] if self.device.type == "cuda" else []
        with torch.random.fork_rng(devices=gpus), global_generators_seeded(seed):
            if gpus:
                torch.cuda.manual_seed(seed)
            yield

    def _loss(self, experience: Experience, moves: Ints, schedule: Schedule) -> tuple[Tensor, Tensor]:
        """The loss of a minibatch, and its `_MEASURES`, with last the actor's extra loss if it has one."""

        def by_slot(array: np.ndarray) -> Tensor:
            """A row for each slot, since softmax is slow along a short last axis."""
            return torch.from_numpy(array[chosen].T.copy()).to(self.device)

        own = moves[experience.by_learner[moves]]
        game = TRAINING[self.config.variant]
        is_fitted, wanted = game.logits_to_fit(experience.actions[own], experience.advantages[own], schedule)
        chosen, fitted = own[~is_fitted], own[is_fitted]
        asked = np.concatenate([chosen, fitted])
        actor, seen = self.model.actor, Seen(*(part[asked] for part in experience.seen))
        outputs = actor.evaluator(self.dtype)(seen)

        actions, old = by_slot(experience.actions), by_slot(experience.probabilities)
        advantages = by_slot(experience.advantages)
        logits = outputs[: len(chosen)].T.gather(0, actions.clamp(min=0))
        log_new = logits.masked_fill(actions < 0, 2 * LOWEST_LOGIT).log_softmax(0)
        new = log_new.exp()
        # PPO's clipped objective, summed over the legal actions instead of sampled from them.
        clipped = new.clamp(old * (1 - self.config.clip), old * (1 + self.config.clip))
        size = max(1, len(chosen))
        gain = torch.minimum(new * advantages, clipped * advantages).sum() / size
        entropy = -(new * log_new).sum() / size
        if len(fitted):
            error = _squared_error(outputs[len(chosen) :], experience.actions[fitted], wanted)
            gain = gain - FITTING_WEIGHT * error / size

        targets = torch.from_numpy(experience.targets[moves]).to(self.device)
        values = self.model.critic.reader(self.dtype)(experience.words[moves])
        values, targets = values[~targets.isnan()], targets[~targets.isnan()]
        value_loss = functional.mse_loss(values, targets)

        with torch.no_grad():
            kl = (torch.xlogy(old, old) - old * log_new).sum() / size
            clip_fraction = (old * (clipped != new)).sum() / size
            explained = 1 - value_loss / (targets.square().mean() + 1e-8)
            measured = torch.stack([entropy, kl, clip_fraction, value_loss, explained])
        loss = value_loss - gain - schedule.entropy_bonus * entropy
        if experience.states is None or not isinstance(actor, CustomActor):
            return loss, measured
        if not (extra := actor.extra_loss(seen, experience.states[asked])).isfinite():
            raise BriscolaError(f"the actor {actor.name} returned NaN or infinity from extra_loss")
        return loss + extra, torch.cat([measured, extra.detach()[None]])


_MEASURES = ("entropy", "kl", "clip_fraction", "value_loss", "explained_variance")
_EXTRA_LOSS = "extra_loss"


def _squared_error(logits: Tensor, actions: Ints, wanted: Floats) -> Tensor:
    slots = torch.from_numpy(actions).to(logits.device)
    errors = logits.gather(1, slots.clamp(min=0)) - torch.from_numpy(wanted).to(logits)
    return (errors.square() * (slots >= 0)).sum()


@torch.no_grad()
def _step_back(module: nn.Module, before: list[Tensor], share: float) -> None:
    for tensor, earlier in zip(module.parameters(), before, strict=True):
        tensor.lerp_(earlier, share)


def _between(start: float, end: float, done: float) -> float:
    return start + (end - start) * done


@torch.no_grad()
def custom_actor(plan: Plan) -> CustomActor | None:
    """The user's actor, if there is one, once it has answered for a few first moves."""
    if plan.actor is None:
        return None
    actor = CustomActor(plan.actor, plan.config.players, plan.config.relabel_suits).eval()
    rows = np.arange(3)
    games = RawBatch(Options.for_size(plan.config.players), rows.astype(np.uint64))
    actor(seen := actor.see(games.view_rows(rows)))  # this also gives lazy layers their weights
    if actor.has_extra_loss:
        actor.extra_loss(seen, games.states)
    actor.export()
    return actor
