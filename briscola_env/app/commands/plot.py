"""`briscola plot`: draw learning curves."""

import contextlib
import io
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import numpy as np
import typer

from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.files import write_atomically
from briscola_env.train.config import read_settings
from briscola_env.train.curve import Point, read_curve
from briscola_env.train.folder import CONFIG, CURVE
from briscola_env.train.pools import curves_table

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.lines import Line2D

_FORMATS = ("png", "svg")


def plot(
    runs: Annotated[
        list[Path], typer.Argument(metavar="RUN...", help="Runs' folders, or curves' CSV files.")
    ],
    out: Annotated[Path, typer.Option(help="The picture to write: a .png or .svg file.")] = Path(
        "curves.png"
    ),
) -> None:
    """Draw the learning curves of runs, each with its 95% band."""
    kind = out.suffix.lower().removeprefix(".")
    if kind not in _FORMATS:
        raise BriscolaError(f"--out must name a .png or .svg file, not {out}")
    files = list(dict.fromkeys(run / CURVE if run.is_dir() else run for run in runs))
    curves = {}
    for file, name in zip(files, _names(files), strict=True):
        curves[name] = read_curve(file)
        if not curves[name]:
            raise BriscolaError(f"{file} has no points yet")
        if out.exists() and out.samefile(file):
            raise BriscolaError(f"{out} is one of the curves: choose another --out")
    tables = {_table(file) for file in files}
    against = f" {tables.pop()}" if len(tables) == 1 and None not in tables else ""
    chiamata = {curve[-1].thrown_in is not None for curve in curves.values()}
    if len(chiamata) > 1:
        raise BriscolaError("Chiamata is scored in game points and the classic game in wins: plot them apart")
    write_atomically(out, _picture(curves, against, chiamata.pop(), kind))
    typer.echo(f"Wrote {out}")


def _names(files: list[Path]) -> list[str]:
    """A run is called after its folder, and any other curve after its file; by its path, if two are alike."""
    places = [file.absolute().parent if file.name == CURVE else file.with_suffix("") for file in files]
    names = [place.name for place in places]
    return names if len(set(names)) == len(names) else [str(file) for file in files]


def _table(curve: Path) -> str | None:
    """Whom the scores are with and against, if the run's settings lie beside its curve."""
    with contextlib.suppress(BriscolaError):
        settings = read_settings(
            curve.with_name(CONFIG) if curve.name == CURVE else curve.with_suffix(".toml")
        )
        return curves_table(settings.get("opponent", ""), settings.get("partner", ""))
    return None


def _picture(curves: dict[str, list[Point]], against: str, has_auctions: bool, kind: str) -> bytes:
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.ticker import EngFormatter

    unit, scale = ("game points a hand", 1) if has_auctions else ("%", 100)
    heights = [3.6, 1.4] if has_auctions else [3.6]
    with matplotlib.rc_context({"text.parse_math": False, "svg.fonttype": "none"}):  # names stay text
        figure = Figure(figsize=(7, sum(heights)), layout="constrained")
        panels = figure.subplots(len(heights), sharex=True, squeeze=False, height_ratios=heights)[:, 0]
        lines = [_draw_scores(panels[0], curve, scale) for curve in curves.values()]
        label = f"score{against} ({unit})"
        panels[0].set(ylabel=label if len(label) < 40 else f"score{against}\n({unit})", xlim=(0, None))
        panels[0].legend(lines, list(curves), frameon=False, loc="lower right")
        if has_auctions:
            _draw_auctions(panels[1], list(curves.values()))
            # An untrained player bids wildly, and loses so much that the rest would look flat.
            points = [point for curve in curves.values() for point in curve]
            shown = [point for point in points if point.decisions or point.score > -1] or points
            ends = [end for point in shown for end in (point.score, point.low, point.high) if end is not None]
            panels[0].set_ylim(min(ends) - 0.05, max(ends) + 0.05)
        panels[-1].set_xlabel("decisions")
        panels[-1].xaxis.set_major_formatter(EngFormatter(sep=""))
        for axes in panels:
            axes.spines[["top", "right"]].set_visible(False)
            axes.grid(alpha=0.25)
        picture = io.BytesIO()
        figure.savefig(picture, format=kind, dpi=120)
    return picture.getvalue()


def _draw_scores(axes: "Axes", curve: list[Point], scale: int) -> "Line2D":
    decisions, scores = [point.decisions for point in curve], [scale * point.score for point in curve]
    (line,) = axes.plot(decisions, scores, marker="o", markersize=3)
    band = [
        (at, scale * low, scale * high)
        for at, _, _, low, high, *_ in curve
        if low is not None and high is not None
    ]
    if band:
        places, lows, highs = zip(*band, strict=True)
        axes.fill_between(places, lows, highs, color=line.get_color(), alpha=0.2, linewidth=0)
    return line


def _draw_auctions(axes: "Axes", curves: list[list[Point]]) -> None:
    for index, curve in enumerate(curves):
        decisions, *_, thrown_in, made = np.array(curve, float).T
        axes.plot(decisions, 100 * thrown_in, f"C{index}-", decisions, 100 * made, f"C{index}--")
    axes.set(ylabel="%", ylim=(-5, 105))
    names = ["hands thrown in", "contracts made"]
    axes.legend(axes.lines[:2], names, frameon=False, ncols=2, loc="lower right", bbox_to_anchor=(1, 0.95))
