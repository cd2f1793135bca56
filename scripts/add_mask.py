"""Put a trained network behind the mask of cards that are never right. Its weights stay as they are.

python scripts/add_mask.py runs/2/policy.safetensors checkpoints/expert-v2-5p.safetensors
"""

import argparse
from dataclasses import replace
from pathlib import Path

from briscola_env.agents.networks.checkpoint import load_checkpoint, save_checkpoint

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("policy", type=Path)
    parser.add_argument("out", type=Path)
    asked = parser.parse_args()
    save_checkpoint(replace(load_checkpoint(asked.policy), masked=True), asked.out)
