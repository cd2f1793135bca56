"""Draw runs' learning curves, by default Expert's for the model card.

python benchmarks/learning_curves.py [OUT.png CURVE.csv ...]
"""

import sys
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

CHECKOUT = Path(__file__).parents[1]
EXPERT = [CHECKOUT / "docs/images/learning-curves.png", *sorted(CHECKOUT.glob("checkpoints/*.csv"))]


def main() -> None:
    out, *curves = [Path(argument) for argument in sys.argv[1:]] or EXPERT
    figure = Figure(figsize=(7, 3.4), layout="constrained")
    axes = figure.subplots()
    for path in curves:
        decisions, scores = np.loadtxt(path, delimiter=",", skiprows=1, ndmin=2).T
        name = path.parent.name if path.stem == "curve" else path.stem
        axes.plot(decisions / 1e6, 100 * scores, marker="o", markersize=3, label=name)
    axes.set(xlabel="millions of decisions", ylabel="score against heuristic (%)", xlim=(0, None))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(out, dpi=120)


if __name__ == "__main__":
    main()
