"""Clone Standard from the records of its games, and score the clone. Needs PyTorch.

python examples/clone_standard.py [HANDS]
"""

import sys
import tempfile
from pathlib import Path

import torch
from torch import nn

import briscola_env
from briscola_env.agents import compare, evaluate, records_to_arrays

HANDS = int(sys.argv[1]) if sys.argv[1:] else 10_000
EPOCHS, BATCH = 4, 256

with tempfile.TemporaryDirectory() as folder:
    records = Path(folder) / "games.jsonl"
    evaluate("standard", "greedy", hands=HANDS, seed=0, records=records)
    arrays = records_to_arrays(records, player="standard")
observations, masks, actions = (torch.from_numpy(arrays[key]) for key in ("observations", "masks", "actions"))
# Split by deal: its two hands may hold the same positions, so a split by row or by game would leak.
is_held_out = torch.from_numpy(arrays["deals"] % 10 == 0)
(held_out,), (taught,) = is_held_out.nonzero(as_tuple=True), (~is_held_out).nonzero(as_tuple=True)

torch.manual_seed(0)
network = nn.Sequential(nn.Linear(observations.shape[1], 128), nn.ReLU(), nn.Linear(128, masks.shape[1]))
optimizer = torch.optim.Adam(network.parameters(), lr=3e-3)


def logits(observation, mask):
    return network(observation.float()).masked_fill(mask == 0, -torch.inf)


for _ in range(EPOCHS):
    for rows in taught[torch.randperm(len(taught))].split(BATCH):
        loss = nn.functional.cross_entropy(logits(observations[rows], masks[rows]), actions[rows])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()


@torch.no_grad()
def policy(seen, mask):
    return logits(torch.from_numpy(seen["observation"]), torch.from_numpy(mask)).argmax(1).numpy()


clone = briscola_env.policy_agent(policy, batched=True, name="clone")
agreed = (logits(observations[held_out], masks[held_out]).argmax(1) == actions[held_out]).float().mean()
print(f"Learned from {len(taught):,} moves. On deals held out, {agreed:.1%} of its moves are Standard's.")
print(compare(clone, "standard", against="heuristic", hands=HANDS, seed=1))  # on other deals
