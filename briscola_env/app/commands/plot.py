"""`briscola plot`: draw learning curves."""

import contextlib
import io
from pathlib import Path
from typing import Annotated

import typer

from briscola_env.formats.errors import BriscolaError
from briscola_env.formats.files import write_atomically
from briscola_env.train.config import read_settings
from briscola_env.train.curve import Point, read_curve
from briscola_env.train.folder import CONFIG, CURVE
from briscola_env.train.pools import curves_table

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
    unit, scale = ("game points a hand", 1) if chiamata.pop() else ("%", 100)
    write_atomically(out, _picture(curves, f"score{against} ({unit})", scale, kind))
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


def _picture(curves: dict[str, list[Point]], score_label: str, scale: int, kind: str) -> bytes:
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.ticker import EngFormatter

    with matplotlib.rc_context({"text.parse_math": False, "svg.fonttype": "none"}):  # names stay text
        figure = Figure(figsize=(7, 3.6), layout="constrained")
        axes = figure.subplots()
        lines = []
        for curve in curves.values():
            decisions, scores = [point.decisions for point in curve], [scale * point.score for point in curve]
            lines += axes.plot(decisions, scores, marker="o", markersize=3)
            band = [
                (at, scale * low, scale * high)
                for at, _, _, low, high, *_ in curve
                if low is not None and high is not None
            ]
            if band:
                places, lows, highs = zip(*band, strict=True)
                axes.fill_between(places, lows, highs, color=lines[-1].get_color(), alpha=0.2, linewidth=0)
        axes.set(xlabel="decisions", ylabel=score_label, xlim=(0, None))
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        axes.legend(lines, list(curves), frameon=False, loc="lower right")
        picture = io.BytesIO()
        figure.savefig(picture, format=kind, dpi=120)
    return picture.getvalue()
