"""What follows the third release: version 2 of Chiamata's levels, and a checkpoint with a mask.

`python -m release.fourth`, in tests/, wrote `samples/release-4.json` and `MASKED`.
"""

import json
from dataclasses import replace

from release.second import SAMPLES
from release.third import CHIAMATA, moves_at

from briscola_env.agents.networks.checkpoint import load_checkpoint, save_checkpoint

MASKED = "masked-v3.safetensors"
AGENTS = {"easy-v2": 20, "standard-v2": 20, "expert-v2:0": 20, "expert-v2": 4, "expert-v2:4": 6, MASKED: 60}
"""Each with its number of hands."""


def moves(name):
    return moves_at(str(SAMPLES / name) if name == MASKED else name, [CHIAMATA], AGENTS[name])


if __name__ == "__main__":
    plain = load_checkpoint(SAMPLES / "chiamata-v2.safetensors")
    save_checkpoint(replace(plain, masked=True), SAMPLES / MASKED)
    pins = {"chiamata": {name: moves(name) for name in AGENTS}}
    (SAMPLES / "release-4.json").write_text(json.dumps(pins, indent=1) + "\n")
