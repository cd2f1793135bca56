"""Clone Standard from the records of its games, and score the clone. Needs PyTorch.

python examples/clone_standard.py [HANDS] [--variant chiamata]

In Chiamata the network also learns to guess the caller's partner, and is compared with Expert at that.
"""

import argparse
import json
import tempfile
from pathlib import Path

import numpy as np
import torch
from torch import nn

import briscola_env
from briscola_env.agents import compare, evaluate, load, records_to_arrays

EPOCHS, BATCH, SEATS = 4, 256, 5

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("hands", type=int, nargs="?", default=10_000)
parser.add_argument("--variant", choices=["classic", "chiamata"], default="classic")
options = parser.parse_args()
table, guessing = {"variant": options.variant, "hands": options.hands}, options.variant == "chiamata"

with tempfile.TemporaryDirectory() as folder:
    path = Path(folder) / "games.jsonl"
    evaluate("standard", ["easy", "expert:0", "heuristic"], seed=0, records=path, **table)
    records = [json.loads(line) for line in path.read_text().splitlines()]
arrays = records_to_arrays(records, player="standard", hidden=guessing)
observations, masks, actions = (torch.from_numpy(arrays[key]) for key in ("observations", "masks", "actions"))
# Split by deal: its hands may hold the same positions, so a split by row or by game would leak.
is_held_out = torch.from_numpy(arrays["deals"] % 10 == 0)
(held_out,), (taught,) = is_held_out.nonzero(as_tuple=True), (~is_held_out).nonzero(as_tuple=True)
if guessing:
    layout = briscola_env.observation_layout(variant="chiamata")
    is_secret = observations[:, layout["trump"]].any(1) > observations[:, layout["partner"]].any(1)
    partners = torch.from_numpy((arrays["partners"] - arrays["seats"]) % SEATS)  # counted from the mover

torch.manual_seed(0)
trunk = nn.Sequential(nn.Linear(observations.shape[1], 128), nn.ReLU())
move_head, partner_head = nn.Linear(128, masks.shape[1]), nn.Linear(128, SEATS)
optimizer = torch.optim.Adam(nn.ModuleList([trunk, move_head, partner_head]).parameters(), lr=3e-3)


def logits(observation, mask):
    return move_head(trunk(observation.float())).masked_fill(mask == 0, -torch.inf)


def guesses(rows):
    return partner_head(trunk(observations[rows].float()))


for _ in range(EPOCHS):
    for rows in taught[torch.randperm(len(taught))].split(BATCH):
        loss = nn.functional.cross_entropy(logits(observations[rows], masks[rows]), actions[rows])
        if guessing and len(secret := rows[is_secret[rows]]):
            loss = loss + nn.functional.cross_entropy(guesses(secret), partners[secret])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()


@torch.no_grad()
def policy(seen, mask):
    return logits(torch.from_numpy(seen["observation"]), torch.from_numpy(mask)).argmax(1).numpy()


def view_at(row):
    """From the record: the row's history tells how many moves came before it."""
    views = [view for view, _ in briscola_env.replay(records[arrays["games"][row]])]
    return views[(arrays["history"][row, :, 0] >= 0).sum()]


def share(rights):
    return f"{rights.mean():.1%} ±{1.96 * rights.std() / len(rights) ** 0.5:.1%}"


clone = briscola_env.policy_agent(policy, batched=True, name="clone")
agreed = (logits(observations[held_out], masks[held_out]).argmax(1) == actions[held_out]).float().mean()
print(f"Learned from {len(taught):,} moves. On deals held out, {agreed:.1%} of its moves are Standard's.")
print(compare(clone, "standard", against="heuristic", seed=1, **table))  # on other deals

if guessing:
    # One position of each deal, so that the intervals are over independent ones.
    secret = np.random.default_rng(0).permutation(held_out[is_secret[held_out]])
    rows = secret[np.unique(arrays["deals"][secret], return_index=True)[1]]
    expert = load("expert", seed=0)
    experts = np.array([np.argmax(expert.analyse(view_at(row)).partner_chances) for row in rows])
    own = (guesses(rows).argmax(1) == partners[rows]).numpy()
    print(
        f"In {len(rows):,} positions where the partner is a secret, the clone's likeliest is right in "
        f"{share(own)}, and Expert's in {share(experts == arrays['partners'][rows])}."
    )
