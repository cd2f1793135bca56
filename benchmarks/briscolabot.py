"""Our levels against BriscolaBot v3, by Lorenzo Cavuoti (MIT licence), which is not part of this project.

FILE is pretrained_models/briscola-bot-v3.onnx from https://github.com/LetteraUnica/BriscolaBot.
"""

import argparse
import hashlib
import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

from briscola_env import BriscolaError
from briscola_env.agents import Agent, compare, evaluate

SHA256 = "ab6fed4667cb9ddbacdd394d717108233ab2dbdced7ee4440d0bdfbce1cb53d2"
SEED = 1
# Its number for each of our cards. Its ranks run A 2 3 4 5 6 7 J Q K, and ours by strength.
THEIR_CARDS = np.array([10 * suit + rank for suit in range(4) for rank in (1, 3, 4, 5, 6, 7, 8, 9, 2, 0)])


class BriscolaBot(Agent):
    """Plays its likeliest card. The file's graph ends by drawing one, so only its weights are used."""

    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        if hashlib.sha256(data).hexdigest() != SHA256:
            raise BriscolaError(f"{path} is not BriscolaBot v3, whose SHA-256 is {SHA256}")
        tensors = {t.name: numpy_helper.to_array(t) for t in onnx.load_from_string(data).graph.initializer}
        self.layers = [(tensors[f"actor.{i}.weight"].T.copy(), tensors[f"actor.{i}.bias"]) for i in (0, 2, 4)]

    def act(self, view):
        return self.act_many([view])[0]

    def act_many(self, views):
        planes = np.zeros((len(views), 4, 40), np.float32)
        for row, view in zip(planes, views, strict=True):
            finished = view.moves[: len(view.moves) - len(view.trick)]
            for plane, cards in zip(row, (finished, [view.turned_up], view.trick, view.hand), strict=True):
                plane[THEIR_CARDS[list(cards)]] = 1
        points = np.array([view.points for view in views], np.float32) / 120
        stream = np.hstack([planes.reshape(-1, 160), points])
        *hidden, (last, last_bias) = self.layers
        for weight, bias in hidden:
            stream = stream @ weight + bias
            stream *= np.tanh(np.logaddexp(0, stream))  # Mish
        logits = np.where(planes[:, 3] > 0, stream @ last + last_bias, -np.inf)
        return logits[:, THEIR_CARDS].argmax(axis=1).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--hands", type=int, default=4000, help="for Expert with its search")
    parser.add_argument("--network-hands", type=int, default=40_000, help="for each network alone")
    parser.add_argument("--jobs", type=int, default=1)
    asked = parser.parse_args()
    try:
        peer = BriscolaBot(asked.file)
        for level in ("easy", "standard", "expert:0"):
            print(evaluate(level, peer, hands=asked.network_hands, seed=SEED, jobs=asked.jobs), flush=True)
        print(compare("expert", "expert-v1", against=peer, hands=asked.hands, seed=SEED, jobs=asked.jobs))
    except (OSError, BriscolaError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
