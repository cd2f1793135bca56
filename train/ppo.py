"""Self-play PPO: play a round of hands, then take one pass of clipped policy steps over them."""

from dataclasses import asdict, dataclass, field

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from briscola_env.agents.networks.checkpoint import Checkpoint
from briscola_env.engine.batch import Ints
from briscola_env.formats.errors import BriscolaError
from briscola_env.train.cluster import Cluster
from briscola_env.train.config import Config
from briscola_env.train.league import League
from briscola_env.train.model import ActorCritic, choose_precision, forward
from briscola_env.train.optimizer import Optimizer
from briscola_env.train.rollout import Experience, play_round

WARM_UP = 0.03  # the share of a run over which the learning rates rise


@dataclass
class Progress:
    rounds: int = 0
    decisions: int = 0
    inherited: int = 0
    """The decisions behind the checkpoint that the run started from."""
    curve: list[tuple[int, float]] = field(default_factory=list)
    """Decisions, and the score then."""


class Learner:
    """All of a run that changes. A round depends only on this, since it is seeded by its number."""

    def __init__(self, config: Config, cluster: Cluster) -> None:
        self.config, self.cluster = config, cluster
        torch.set_num_threads(config.threads)
        self.device = cluster.device(config.device)
        self.dtype = cluster.from_main(choose_precision(config.precision, self.device))
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(config.seed)
            self.model = ActorCritic(config.players, config.width, config.depth).to(self.device)
        self.optimizer = Optimizer(self.model, config, self.dtype, cluster)
        self.progress = Progress()
        self.league = League(config, self.model.actor)

    @property
    def done(self) -> float:
        """The share of the run that is behind it."""
        return self.progress.decisions / self.config.decisions

    def state(self) -> dict[str, Tensor]:
        """The live tensors of the model, the optimiser and the league: copy into them to restore."""
        return self.model.state_dict() | self.optimizer.state() | self.league.state_dict()

    def start_from(self, checkpoint: Checkpoint) -> None:
        self.model.start_from(checkpoint)
        self.progress.inherited = checkpoint.decisions

    def checkpoint(self) -> Checkpoint:
        return self.model.to_checkpoint(
            asdict(self.config), self.progress.inherited + self.progress.decisions
        )

    def train_round(self) -> dict[str, float]:
        config, done = self.config, self.done
        rng = np.random.default_rng([config.seed, self.progress.rounds, self.cluster.rank])
        points_weight = _between(config.points_weight_start, config.points_weight_end, done)
        entropy_bonus = _between(config.entropy_start, config.entropy_end, done)
        rate_scale = min(1.0, (done + 0.001) / WARM_UP) * (1 - done)

        guest = self.league.invite(done, rng)
        experience = play_round(self.model, self.dtype, config, guest, points_weight, rng)

        measures = []
        for moves in np.array_split(rng.permutation(len(experience.words)), config.minibatches):
            loss, measured = self._loss(experience, moves, entropy_bonus)
            loss.backward()  # type: ignore[no-untyped-call]
            self.cluster.average_gradients(self.model.parameters())
            self.optimizer.step(rate_scale)
            measures.append(measured)
        means = torch.stack(measures).mean(0).tolist()
        if not np.isfinite(means).all():
            raise BriscolaError("training diverged: start again with lower learning rates")

        self.progress.rounds += 1
        self.progress.decisions += self.cluster.totals(int(experience.by_learner.sum()))[0]
        self.league.remember(self.model.actor, done, self.done)
        return dict(zip(_MEASURES, means, strict=True))

    def _loss(self, experience: Experience, moves: Ints, entropy_bonus: float) -> tuple[Tensor, Tensor]:
        """The loss of a minibatch, and its `_MEASURES`."""

        def by_slot(array: np.ndarray) -> Tensor:
            """A row for each slot, since softmax is slow along a short last axis."""
            return torch.from_numpy(array[chosen].T.copy()).to(self.device)

        chosen = moves[experience.by_learner[moves]]
        actions, old = by_slot(experience.actions), by_slot(experience.probabilities)
        advantages = by_slot(experience.advantages)
        logits = forward(self.model.actor.weights(self.dtype), experience.words[chosen], _padded(len(chosen)))
        log_new = logits.T.gather(0, actions.clamp(min=0)).masked_fill(actions < 0, -1e4).log_softmax(0)
        new = log_new.exp()
        # PPO's clipped objective, summed over the legal actions instead of sampled from them.
        clipped = new.clamp(old * (1 - self.config.clip), old * (1 + self.config.clip))
        size = max(1, len(chosen))
        gain = torch.minimum(new * advantages, clipped * advantages).sum() / size
        entropy = -(new * log_new).sum() / size

        targets = torch.from_numpy(experience.targets[moves]).to(self.device)
        values = forward(self.model.critic.weights(self.dtype), experience.words[moves], _padded(len(moves)))
        value_loss = functional.mse_loss(values, targets)

        with torch.no_grad():
            kl = (torch.xlogy(old, old) - old * log_new).sum() / size
            clip_fraction = (old * (clipped != new)).sum() / size
            explained = 1 - value_loss / (targets.square().mean() + 1e-8)
            measured = torch.stack([entropy, kl, clip_fraction, value_loss, explained])
        return value_loss - gain - entropy_bonus * entropy, measured


_MEASURES = ("entropy", "kl", "clip_fraction", "value_loss", "explained_variance")


def _between(start: float, end: float, done: float) -> float:
    return start + (end - start) * done


def _padded(rows: int) -> int:
    return (rows // 64 + 1) * 64
